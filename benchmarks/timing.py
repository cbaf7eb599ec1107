"""Timing work whose speed is not known beforehand."""

import math
from collections.abc import Callable
from functools import partial
from time import perf_counter

REPEATS = 3
# A short call is mostly overhead, and says little about how long a far longer one will take.
MAX_GROWTH = 30
OVERSHOOT = 1.15


def seconds(call: Callable[[], object]) -> float:
    start = perf_counter()
    call()
    return perf_counter() - start


def best_seconds(call: Callable[[], object]) -> float:
    return min(seconds(call) for _ in range(REPEATS))


def nanoseconds_per_row(run: Callable[[int], int], min_seconds: float) -> float:
    """The best of `REPEATS` timings, each at least `min_seconds` long.

    `run(epochs)` returns how many rows it went through, summed over its networks.
    """
    call = partial(run, _epochs_lasting(run, min_seconds))
    return 1e9 * min(_seconds_per_row(call, min_seconds) for _ in range(REPEATS))


def _epochs_lasting(run: Callable[[int], int], min_seconds: float) -> int:
    """Enough epochs for one call to last `min_seconds`, or for all its networks to stop."""
    epochs, rows_before = 1, 0
    run(epochs)  # may compile
    while True:
        start = perf_counter()
        rows = run(epochs)
        shortfall = min_seconds / (perf_counter() - start)
        if shortfall <= 1 or rows == rows_before:
            return epochs
        epochs, rows_before = math.ceil(epochs * min(OVERSHOOT * shortfall, MAX_GROWTH)), rows


def _seconds_per_row(call: Callable[[], int], min_seconds: float) -> float:
    start, rows = perf_counter(), 0
    while (elapsed := perf_counter() - start) < min_seconds:
        rows += call()
    return elapsed / rows
