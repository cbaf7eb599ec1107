"""`python -m benchmarks.compare [LETTER ...]`"""

import os
from tempfile import TemporaryDirectory

from benchmarks.machine import use_one_core

use_one_core()
with TemporaryDirectory() as empty_cache:
    os.environ["NUMBA_CACHE_DIR"] = empty_cache  # so that bp's compile time is a cold one

    from benchmarks.compare.command import main  # the libraries read these settings as they load

    main()
