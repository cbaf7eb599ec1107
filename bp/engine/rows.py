"""Which row each network sees next, and fetching it into the tile.

`order` has a column for each lane. Its rows are an epoch's shuffled row numbers, if there is any
shuffling, and then a spare one for rows that are taken in turn.
"""

import numpy as np

from bp.arrays import Floats, Indices
from bp.engine.cells import as_flat, lanes, numbers, start_loading
from bp.engine.records import Block, Order, Recipe, Task, Wiring
from bp.engine.vector import CACHE_LINE, Cells, inline, kernel

CACHED_NUMBERS = 200_000
GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)
GOLDEN_WORD = 0x9E3779B9
HALF = np.uint64(32)


@inline
def _split_mix(state: np.uint64) -> np.uint64:
    """The output function of SplitMix64."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@inline
def _mix(word: np.uint32) -> np.uint32:
    """MurmurHash3's finaliser, which vectorises twice as wide as SplitMix64."""
    word = np.uint32(np.uint32(word ^ (word >> 16)) * np.uint32(0x85EBCA6B))
    word = np.uint32(np.uint32(word ^ (word >> 13)) * np.uint32(0xC2B2AE35))
    return np.uint32(word ^ (word >> 16))


@kernel
def shuffle(
    memory: Cells, task: Task, members: Indices, order: Order, seed: int, epoch: int
) -> None:
    """Fisher and Yates, inside out. An order depends on the seed, the run and the epoch alone."""
    spare, flat, width = len(order) - 1, as_flat(order), lanes(memory)
    root = _split_mix(np.uint64(seed) + GOLDEN_GAMMA) + np.uint64(epoch)
    for lane in range(len(members)):
        run = np.uint64(task.runs[members[lane]].number)
        order[spare, lane] = _split_mix(root + (run << HALF)) >> HALF
    # Drawing everything first lets the draws be vectorised, and the lanes' swaps overlap.
    for position in range(spare):
        counter = np.uint32(position * GOLDEN_WORD)
        for lane in range(width):
            word = _mix(np.uint32(flat[spare * width + lane] + counter))
            flat[position * width + lane] = np.uint64(word) * np.uint32(position + 1) >> HALF
    _in_turn(memory, task, members, order, 0)
    for position in range(spare):
        for lane in range(width):
            here = position * width + lane
            there = np.int64(flat[here]) * width + lane
            flat[here] = flat[there]
            flat[there] = flat[spare * width + lane] + position


@inline
def _in_turn(memory: Cells, task: Task, members: Indices, order: Order, number: int) -> int:
    """Put each lane's row `number` in the spare row of `order`, and return that row."""
    spare = len(order) - 1
    for lane in range(1 if lanes(memory) == 1 else len(members)):
        order[spare, lane] = task.runs[members[lane]].first + number
    return spare


@inline
def _gather(to: Cells, table: Floats, order: Order, at: int, copies: int, copy: int) -> None:
    rows, values, columns = as_flat(order), as_flat(table), table.shape[1]
    if lanes(to) == 1:  # with the row known beforehand, this becomes a vector copy
        start = (np.int64(rows[at]) * copies + copy) * columns
        for column in range(columns):
            numbers(to)[column] = values[start + column]
        return
    for column in range(0, columns, 2):  # two at a time share the work of finding the row
        for lane in range(lanes(to)):
            start = (np.int64(rows[at * lanes(to) + lane]) * copies + copy) * columns + column
            numbers(to + column)[lane] = values[start]
            if column + 1 < columns:
                numbers(to + (column + 1))[lane] = values[start + 1]


@inline
def _gather_row(
    x: Cells, pitch: int, y: Cells, task: Task, copies: int, order: Order, at: int
) -> None:
    _gather(y, task.targets, order, at, 1, 0)
    for copy in range(copies):
        _gather(x + copy * pitch, task.inputs, order, at, copies, copy)


@kernel
def stage(
    memory: Cells, wiring: Wiring, task: Task, recipe: Recipe, members: Indices, order: Order
) -> None:
    """Interleave the lanes' rows once, so that fetching them in turn copies whole vectors."""
    inputs, copies = task.inputs.shape[1], recipe.copies
    for number in range(recipe.rows + recipe.held):
        x = memory + (wiring.map.staged + number * (copies * inputs + task.targets.shape[1]))
        at = _in_turn(memory, task, members, order, number)
        _gather_row(x, inputs, x + copies * inputs, task, copies, order, at)


@inline
def fetch(row: Cells, block: Block, copies: int, number: int, shuffled: bool) -> None:
    """Put each lane's row `number`, its twins and its targets into the tile at `row`."""
    memory, wiring, task, _, members, order = block
    x, y, pitch = row + wiring.map.inputs, row + wiring.map.target, wiring.map.pitch
    if shuffled or lanes(row) == 1 or wiring.map.staged == 0:
        at = number if shuffled else _in_turn(memory, task, members, order, number)
        _gather_row(x, pitch, y, task, copies, order, at)
        return
    inputs, outputs = task.inputs.shape[1], task.targets.shape[1]
    staged = memory + (wiring.map.staged + number * (copies * inputs + outputs))
    for copy in range(copies):
        for i in range(inputs):
            x[copy * pitch + i] = staged[copy * inputs + i]
    for j in range(outputs):
        y[j] = staged[copies * inputs + j]


@inline
def prefetch(block: Block, number: int, shuffled: bool) -> None:
    """Start loading a row that is wanted soon, if the data is too large to be in the cache."""
    memory, wiring, task, recipe, members, order = block
    if task.inputs.size < CACHED_NUMBERS or (wiring.map.staged > 0 and not shuffled):
        return
    at = number if shuffled else _in_turn(memory, task, members, order, number)
    width = recipe.copies * task.inputs.shape[1]
    for lane in range(lanes(memory)):
        row = int(order[at, lane])
        for index in range(row * width, (row + 1) * width + CACHE_LINE - 1, CACHE_LINE):
            start_loading(task.inputs, index)
        start_loading(task.targets, row * task.targets.shape[1])
