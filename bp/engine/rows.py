"""Which row each network sees next, and fetching it into the tile.

An epoch's order comes from the root seed and the epoch, and each run shifts the row numbers by an
offset of its own. So every run sees uniformly random orders, whatever shares its block.
"""

import numpy as np

from bp.engine.cells import lanes, numbers, start_loading
from bp.engine.network import Floats, Indices
from bp.engine.records import Recipe, Record, Task, Wiring
from bp.engine.vector import CACHE_LINE, Cells, inline, kernel

CACHED_NUMBERS = 100_000
GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)


@inline
def _split_mix(state: np.uint64) -> np.uint64:
    """The output function of SplitMix64."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@kernel
def shuffle(order: Indices, seed: int, epoch: int) -> None:
    """Fisher and Yates, inside out."""
    state = _split_mix(_split_mix(np.uint64(seed) + GOLDEN_GAMMA) + np.uint64(epoch))
    for position in range(len(order)):
        state += GOLDEN_GAMMA
        draw = (_split_mix(state) >> np.uint64(32)) * np.uint64(position + 1) >> np.uint64(32)
        order[position] = order[draw]
        order[draw] = position


@inline
def copy_row(to: Cells, lane: int, table: Floats, row: int) -> None:
    for column in range(table.shape[1]):
        numbers(to + column)[lane] = table[row, column]


@inline
def _data_row(run: Record, recipe: Recipe, number: int) -> int:
    if number < recipe.rows:
        number += run.offset - (recipe.rows if number + run.offset >= recipe.rows else 0)
    return int(run.first + number)


@inline
def _gather(
    x: Cells, pitch: int, y: Cells, task: Task, recipe: Recipe, block: Indices, number: int
) -> None:
    for lane in range(1 if lanes(x) == 1 else len(block)):
        row = _data_row(task.runs[block[lane]], recipe, number)
        copy_row(y, lane, task.targets, row)
        for copy in range(recipe.copies):
            copy_row(x + copy * pitch, lane, task.inputs, row * recipe.copies + copy)


@inline
def prefetch(memory: Cells, task: Task, recipe: Recipe, block: Indices, number: int) -> None:
    """Start loading a row that is wanted soon, if the data is too large to be in the cache."""
    if task.inputs.size < CACHED_NUMBERS:
        return
    for lane in range(1 if lanes(memory) == 1 else len(block)):
        row = _data_row(task.runs[block[lane]], recipe, number)
        width = recipe.copies * task.inputs.shape[1]
        for index in range(row * width, (row + 1) * width + CACHE_LINE - 1, CACHE_LINE):
            start_loading(task.inputs, index)
        start_loading(task.targets, row * task.targets.shape[1])


@kernel
def stage(memory: Cells, wiring: Wiring, task: Task, recipe: Recipe, block: Indices) -> None:
    """Interleave the lanes' rows once, so that each later fetch copies whole vectors."""
    inputs = task.inputs.shape[1]
    for number in range(recipe.rows + recipe.held):
        x = memory + (wiring.map.staged + number * (recipe.copies * inputs + task.targets.shape[1]))
        _gather(x, inputs, x + recipe.copies * inputs, task, recipe, block, number)


@inline
def fetch(
    row: Cells,
    memory: Cells,
    wiring: Wiring,
    task: Task,
    recipe: Recipe,
    block: Indices,
    number: int,
) -> None:
    """Put each lane's row `number`, its twins and its targets into the tile at `row`."""
    x, y, pitch = row + wiring.map.inputs, row + wiring.map.target, wiring.map.pitch
    if lanes(row) == 1 or not wiring.map.staged:
        _gather(x, pitch, y, task, recipe, block, number)
        return
    inputs, outputs, copies = task.inputs.shape[1], task.targets.shape[1], recipe.copies
    staged = memory + (wiring.map.staged + number * (copies * inputs + outputs))
    for copy in range(copies):
        for i in range(inputs):
            x[copy * pitch + i] = staged[copy * inputs + i]
    for j in range(outputs):
        y[j] = staged[copies * inputs + j]
