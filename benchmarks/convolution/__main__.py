"""`python -m benchmarks.convolution`"""

from benchmarks.machine import use_one_core

use_one_core()

from benchmarks.convolution.comparison import main  # noqa: E402  (libraries count cores as they load)

main()
