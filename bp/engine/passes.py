"""One pass over rows, tile by tile: to learn from them, to measure the error, or to predict."""

from bp.arrays import Floats
from bp.engine.backprop import accumulate, backward, forward, output_error, tie
from bp.engine.cells import as_cells, cell, constant, numbers, set_cell
from bp.engine.elementary import any_below
from bp.engine.losses import add_hint_errors, cross_entropy, decay_penalty, squared_distance
from bp.engine.records import (
    GOAL,
    HELD_LOSS,
    HELD_SQUARED,
    LOSS,
    SQUARED,
    Block,
    Recipe,
    Record,
    Wiring,
)
from bp.engine.rows import fetch, prefetch
from bp.engine.rules import update
from bp.engine.vector import Cells, Vector, inline, kernel

# What a pass is for. LEARN updates after each batch, and DESCEND only sums the descent.
# TEST_GOAL measures, but gives up once no network can be under its goal.
LEARN, DESCEND, MEASURE, TEST_GOAL, VALIDATE = range(5)


@kernel
def present(block: Block, purpose: int, epoch: int, with_loss: bool) -> None:
    """Leave Σ (ŷ − y)² and, `with_loss`, the mean loss in the gauges."""
    _pass(block, purpose, epoch, with_loss, False)


@kernel
def learn_row_by_row(block: Block, epoch: int, with_loss: bool) -> None:
    """The same pass, compiled knowing that a tile is one row, which spares it much counting."""
    _pass(block, LEARN, epoch, with_loss, True)


@inline
def _pass(block: Block, purpose: int, epoch: int, with_loss: bool, one_row: bool) -> None:
    memory, wiring, _, recipe, _, order = block
    gauges, tile, pitch = memory + wiring.map.gauges, memory + wiring.map.tile, wiring.map.pitch
    last, copies, learning = wiring.layers[-1], 1 if one_row else recipe.copies, purpose <= DESCEND
    first, count = (recipe.rows, recipe.held) if purpose == VALIDATE else (0, recipe.rows)
    batch = 1 if one_row else recipe.batch if purpose == LEARN else count
    shuffled = purpose == LEARN and len(order) > 1
    summed = not one_row
    step = (epoch - 1) * ((count + batch - 1) // batch)
    squared = loss = constant(memory, 0.0)

    start = in_batch = 0
    while start < count:
        rows = 1 if one_row else min(wiring.map.tile_rows, batch - in_batch, count - start)
        for index in range(rows):
            fetch(tile + index * copies * pitch, block, copies, first + start + index, shuffled)
        forward(memory, wiring, rows * copies)
        for index in range(rows):
            row = tile + index * copies * pitch
            y = row + wiring.map.target
            ahead = start + index + max(rows, 4)
            if ahead < count:
                prefetch(block, first + ahead, shuffled)
            squared += squared_distance(row + last.output, y, last.units)
            if with_loss and (recipe.entropy or copies > 1):
                loss += _other_losses(row, y, pitch, last, recipe, purpose != VALIDATE)
            if learning:
                output_error(row, y, last, recipe.entropy)
                if copies > 1:
                    add_hint_errors(row, pitch, last, recipe)
        if learning:
            backward(memory, wiring, rows * copies)
            if summed:
                accumulate(memory, wiring, rows * copies, in_batch > 0)
        start, in_batch = start + rows, in_batch + rows
        if learning and (one_row or in_batch == batch or start == count):
            if summed and len(wiring.links) > 0:
                tie(memory, wiring)
            if purpose == LEARN:
                step += 1
                update(memory, wiring, recipe, in_batch, step, summed)
            in_batch = 0
        if purpose == TEST_GOAL and not any_below(squared, cell(gauges, GOAL)):
            break

    set_cell(gauges, HELD_SQUARED if purpose == VALIDATE else SQUARED, squared)
    if with_loss:
        loss = (loss if recipe.entropy else loss + 0.5 * squared) / count  # (5.16)
        if recipe.decay > 0 and purpose != VALIDATE:
            loss += decay_penalty(memory, wiring, recipe.decay)
        set_cell(gauges, HELD_LOSS if purpose == VALIDATE else LOSS, loss)


@inline
def _other_losses(
    row: Cells, y: Cells, pitch: int, last: Record, recipe: Recipe, with_hints: bool
) -> Vector:
    """A row's cross-entropy and hint penalty, where those are in use."""
    total = cross_entropy(row, y, last) if recipe.entropy else constant(row, 0.0)
    y_hat = row + last.output
    for copy in range(1, recipe.copies if with_hints else 0):
        total += recipe.hint_weight * squared_distance(y_hat, y_hat + copy * pitch, last.units)
    return total


def predict_rows(
    workspace: Floats, wiring: Wiring, parameters: Floats, inputs: Floats, outputs: Floats
) -> None:
    """Across units: the outputs of each row of `parameters`, for each row of `inputs`."""
    memory = as_cells(workspace)
    tile, pitch = memory + wiring.map.tile, wiring.map.pitch
    x, y_hat = tile + wiring.map.inputs, tile + wiring.layers[-1].output
    for network in range(len(parameters)):
        for index in range(len(wiring.places)):
            numbers(memory)[wiring.places[index]] = parameters[network, index]
        for start in range(0, len(inputs), wiring.map.tile_rows):
            rows = min(wiring.map.tile_rows, len(inputs) - start)
            for row in range(rows):
                for i in range(inputs.shape[1]):
                    numbers(x + row * pitch)[i] = inputs[start + row, i]
            forward(memory, wiring, rows)
            for row in range(rows):
                for j in range(outputs.shape[2]):
                    outputs[network, start + row, j] = numbers(y_hat + row * pitch)[j]
