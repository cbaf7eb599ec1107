"""The kernels' entry points, compiled on first use and cached on disk."""

import contextlib
from collections.abc import Callable
from typing import Any

import numba

from bp import fingerprint
from bp.engine.cells import across_networks, across_units
from bp.engine.loop import train_block
from bp.engine.network import Floats, Indices
from bp.engine.passes import Block, predict_rows
from bp.engine.records import Record, Task, Wiring
from bp.engine.vector import OPTIONS


def _entry(function: Callable[..., None]) -> Any:
    # Numba's cache overlooks edits to callees in other files, so the name carries their hash.
    function.__qualname__ += "_" + fingerprint.of_source("engine/*.py")
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    with contextlib.suppress(RuntimeError):  # no folder is writable: compile in each process
        dispatcher.enable_caching()
    return dispatcher


@_entry
def train_across_networks(
    workspace: Floats,
    wiring: Wiring,
    task: Task,
    recipe: Record,
    members: Indices,
    order: Indices,
    span: tuple[int, int, int],
) -> None:
    train_block(Block(across_networks(workspace), wiring, task, recipe, members, order), *span)


@_entry
def train_across_units(
    workspace: Floats,
    wiring: Wiring,
    task: Task,
    recipe: Record,
    members: Indices,
    order: Indices,
    span: tuple[int, int, int],
) -> None:
    train_block(Block(across_units(workspace), wiring, task, recipe, members, order), *span)


@_entry
def predict_across_units(
    workspace: Floats, wiring: Wiring, inputs: Floats, outputs: Floats
) -> None:
    predict_rows(across_units(workspace), wiring, inputs, outputs)
