"""Compare neural network training rules over many seeds."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bp.api import train
    from bp.engine.runs import Runs
    from bp.errors import InputError
    from bp.estimators import BPClassifier, BPRegressor
    from bp.model import load

__all__ = ["BPClassifier", "BPRegressor", "InputError", "Runs", "load", "train"]

# These are imported on first use, since most commands and jobs need none of them.
_MODULES = {
    "BPClassifier": "bp.estimators",
    "BPRegressor": "bp.estimators",
    "InputError": "bp.errors",
    "Runs": "bp.engine.runs",
    "load": "bp.model",
    "train": "bp.api",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'bp' has no attribute '{name}'")
    return getattr(import_module(_MODULES[name]), name)
