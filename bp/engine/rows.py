"""Which row each network sees next, and fetching it into the tile.

`order` has a column for each lane. Its rows are an epoch's shuffled row numbers, if there is any
shuffling, and then a spare one for rows that are taken in turn.
"""

import numpy as np

from bp.engine.cells import lanes, numbers, start_loading
from bp.engine.network import Floats, Indices
from bp.engine.records import Block, Order, Recipe, Task, Wiring
from bp.engine.vector import CACHE_LINE, Cells, inline, kernel

CACHED_NUMBERS = 100_000
GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)
# Knuth's 64-bit congruential generator. Only its upper half is used.
MULTIPLIER, INCREMENT, HALF = (
    np.uint64(6364136223846793005),
    np.uint64(1442695040888963407),
    np.uint64(32),
)


@inline
def _split_mix(state: np.uint64) -> np.uint64:
    """The output function of SplitMix64."""
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@inline
def shuffle(order: Order, lane: int, first: int, seed: int, run: int, epoch: int) -> None:
    """Fisher and Yates, inside out. The order depends on the seed, the run and the epoch alone."""
    root = _split_mix(np.uint64(seed) + GOLDEN_GAMMA)
    state = _split_mix(root + (np.uint64(run) << HALF) + np.uint64(epoch))
    for position in range(len(order) - 1):
        state = state * MULTIPLIER + INCREMENT
        draw = (state >> HALF) * np.uint64(position + 1) >> HALF
        order[position, lane] = order[draw, lane]
        order[draw, lane] = first + position


@inline
def _in_turn(memory: Cells, task: Task, members: Indices, order: Order, number: int) -> int:
    """Put each lane's row `number` in the spare row of `order`, and return that row."""
    spare = len(order) - 1
    for lane in range(1 if lanes(memory) == 1 else len(members)):
        order[spare, lane] = task.runs[members[lane]].first + number
    return spare


@inline
def _gather(to: Cells, table: Floats, order: Order, at: int, copies: int, copy: int) -> None:
    for column in range(table.shape[1]):
        for lane in range(lanes(to)):
            row = order[np.uint64(at), lane] * np.uint64(copies) + np.uint64(copy)
            numbers(to + column)[lane] = table[row, column]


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
