"""The machine that the figures come from, and keeping to one of its cores."""

import os
import platform
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from llvmlite.binding import get_host_cpu_name

THREAD_LIMITS = (
    "MKL_NUM_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def use_one_core() -> None:
    """Libraries size their thread pools as they load, so this must come before their import."""
    os.environ.update(dict.fromkeys(THREAD_LIMITS, "1"))
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def description(libraries: Iterable[str] = ()) -> str:
    """The hardware and the versions of bp's dependencies, followed by `libraries`."""
    cores = f"{os.cpu_count()} cores"
    if hasattr(os, "sched_getaffinity"):
        cores = f"{len(os.sched_getaffinity(0))} of {cores}"
    software = [
        f"Python {platform.python_version()}",
        *(f"{name} {version(name)}" for name in ("NumPy", "llvmlite")),
        *libraries,
    ]
    return f"{_processor()}, {cores}, {platform.system()}. {', '.join(software)}."


def _processor() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(models, platform.machine())} ({get_host_cpu_name()})"
