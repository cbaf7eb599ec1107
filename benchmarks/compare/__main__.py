"""`python -m benchmarks.compare [LETTER ...]`"""

from benchmarks.machine import use_one_core

use_one_core()

from benchmarks.compare.command import main  # noqa: E402  (libraries count cores as they load)

main()
