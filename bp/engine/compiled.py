"""The kernels' entry points, compiled on first use and cached on disk."""

import contextlib
import pickle
from collections.abc import Callable
from typing import Any

import numba
from numba.core.caching import FunctionCache

from bp.engine.loop import train_block
from bp.engine.passes import predict_rows
from bp.engine.vector import OPTIONS, REGISTER
from bp.storage import fingerprint


class _QuickCache(FunctionCache):
    """Loads without first importing all of Numba's compiler, which is half a job's start-up.

    That is only needed for code that allocates or calls BLAS, and kernels do neither.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return self._load_overload(sig, target_context)  # type: ignore[no-untyped-call]
        except (OSError, EOFError, pickle.UnpicklingError):
            # Damaged, as by a full disk.
            self.flush()  # type: ignore[no-untyped-call]
            return None


def _entry(function: Callable[..., None], name: str) -> Any:
    """Each name has cache files of its own, so that two processes can compile side by side."""
    # Numba's cache overlooks edits to callees in other files, so the name carries their hash.
    function.__qualname__ = f"{name}_{REGISTER}_{fingerprint.of_source('engine/*.py')}"
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    with contextlib.suppress(RuntimeError):  # no folder is writable: compile in each process
        dispatcher._cache = _QuickCache(function)  # type: ignore[no-untyped-call]
    return dispatcher


train_across_networks = _entry(train_block, "train_across_networks")
train_across_units = _entry(train_block, "train_across_units")
predict_across_units = _entry(predict_rows, "predict_across_units")
