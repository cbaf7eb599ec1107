"""The training loop: epochs, adapting η, recording curves, and deciding when each run stops."""

import math

from bp.arrays import Floats, Indices
from bp.engine.cells import as_cells, cell, numbers, set_cell
from bp.engine.elementary import any_below, if_above
from bp.engine.passes import (
    DESCEND,
    LEARN,
    MEASURE,
    TEST_GOAL,
    VALIDATE,
    learn_row_by_row,
    present,
)
from bp.engine.records import (
    ADAPTIVE,
    BOLD_DRIVER,
    DIVERGED,
    EARLY_STOPPED,
    ETA,
    FIRST,
    GOAL,
    HELD_LOSS,
    HELD_SQUARED,
    LOSS,
    MAX_EPOCHS,
    MET_SQUARED,
    PERCEPTRON,
    RUNNING,
    SOLVED,
    SQUARED,
    Block,
    Order,
    Recipe,
    Record,
    Task,
    Wiring,
)
from bp.engine.rows import shuffle, stage
from bp.engine.rules import adapted_eta, update
from bp.engine.vector import inline, kernel


def train_block(
    workspace: Floats,
    wiring: Wiring,
    task: Task,
    recipe: Recipe,
    members: Indices,
    order: Order,
    span: tuple[int, int, int],
) -> None:
    """Train from epoch `done` to epoch `until`. `mark` indexes the next epoch to record."""
    done, until, mark = span
    memory = as_cells(workspace)
    block = Block(memory, wiring, task, recipe, members, order)
    gauges = memory + wiring.map.gauges
    for lane in range(len(members)):
        numbers(gauges + ETA)[lane] = task.runs[members[lane]].eta
        numbers(gauges + GOAL)[lane] = recipe.goal
    if wiring.map.staged:
        stage(memory, wiring, task, recipe, members, order)

    # One pass over a whole batch gives both this epoch's error and the next epoch's descent.
    whole = recipe.batch == recipe.rows
    adapts = recipe.rule == ADAPTIVE or recipe.rule == BOLD_DRIVER
    watched = adapts or recipe.held > 0
    # The perceptron's test is an epoch without a mistake, which learning itself reveals.
    tests_goal = recipe.goal > 0 and recipe.rule != PERCEPTRON
    if done == 0 and (whole or adapts):
        present(block, DESCEND if whole else MEASURE, 0, adapts)
        for lane in range(len(members)):
            task.runs[members[lane]].last_loss = numbers(gauges + LOSS)[lane]

    for epoch in range(done + 1, until + 1):
        marked, final = epoch == task.marks[mark], epoch == recipe.max_epochs
        closing = DESCEND if whole and not final else MEASURE
        measured = whole or watched or final or (marked and recipe.exact_curves)
        if whole:
            _update_whole(block, epoch)
        else:
            if len(order) > 1:
                shuffle(memory, task, members, order, recipe.seed, epoch)
            if recipe.batch * recipe.copies == 1 and len(wiring.links) == 0:
                learn_row_by_row(block, epoch, marked and not measured)
            else:
                present(block, LEARN, epoch, marked and not measured)
            set_cell(gauges, MET_SQUARED, cell(gauges, SQUARED))
        if measured:
            present(block, closing, epoch, marked or watched)
        elif tests_goal:
            present(block, TEST_GOAL, epoch, False)
        if adapts and _adapt(block):
            present(block, closing, epoch, True)
        if whole:
            set_cell(gauges, MET_SQUARED, cell(gauges, SQUARED))
        if recipe.held > 0:
            present(block, VALIDATE, epoch, True)

        sound = if_above(recipe.runaway, cell(gauges, MET_SQUARED), 1.0, 0.0)
        reached = any_below(cell(gauges, SQUARED), cell(gauges, GOAL))
        if reached and not (marked or watched):
            present(block, MEASURE, epoch, True)  # for the loss that a solved run ends on
        if marked or watched or reached or any_below(sound, 1.0):
            if _review(block, epoch, mark if marked else -1, measured) == 0:
                return
            mark += marked


@kernel
def _update_whole(block: Block, epoch: int) -> None:
    update(block.memory, block.wiring, block.recipe, block.recipe.rows, epoch, True)


@inline
def _adapt(block: Block) -> bool:
    """Set each run's next η. True if a step was undone, so that the errors are out of date."""
    memory, wiring, task, recipe, members, _ = block
    gauges, any_undone = memory + wiring.map.gauges, False
    for lane in range(len(members)):
        run, loss = task.runs[members[lane]], numbers(gauges + LOSS)[lane]
        if run.status != RUNNING:
            continue
        run.eta, undo = adapted_eta(recipe, run.eta, loss, run.last_loss)
        numbers(gauges + ETA)[lane] = run.eta
        if undo:
            any_undone = True
            for place in range(wiring.map.slot):
                weight = memory + place
                numbers(weight)[lane] = numbers(weight + FIRST * wiring.map.slot)[lane]
        else:
            run.last_loss = loss
    return any_undone


@inline
def _review(block: Block, epoch: int, mark: int, measured: bool) -> int:
    """Record and judge each run at an epoch's end, and count those that go on."""
    memory, wiring, task, recipe, members, _ = block
    gauges, outputs, running = memory + wiring.map.gauges, task.targets.shape[1], 0
    for lane in range(len(members)):
        member = members[lane]
        run = task.runs[member]
        if run.status != RUNNING:
            continue
        squared, met = numbers(gauges + SQUARED)[lane], numbers(gauges + MET_SQUARED)[lane]
        mse, held_mse = squared / (recipe.rows * outputs), math.nan
        if recipe.held > 0:
            held_mse = numbers(gauges + HELD_SQUARED)[lane] / (recipe.held * outputs)
        if mark >= 0:
            point = task.curves[member, mark]
            point[0], point[1] = numbers(gauges + LOSS)[lane], mse
            point[2], point[3] = held_mse, run.eta

        if not met < recipe.runaway or (measured and not squared < recipe.runaway):
            run.status, keep = DIVERGED, False
        else:
            solved = (met if recipe.rule == PERCEPTRON else squared) < recipe.goal
            keep = _judge(run, recipe, epoch, solved, numbers(gauges + HELD_LOSS)[lane])
        if keep:
            run.kept_epoch, run.mse, run.validation_mse = epoch, mse, held_mse
            run.loss = numbers(gauges + LOSS)[lane]
            for index in range(len(wiring.places)):
                task.kept[member, index] = numbers(memory + wiring.places[index])[lane]
        run.epochs = epoch
        if run.status == RUNNING:
            running += 1
        else:
            numbers(gauges + GOAL)[lane] = 0.0
    return running


@inline
def _judge(run: Record, recipe: Recipe, epoch: int, solved: bool, held_loss: float) -> bool:
    """Set the run's status. True if its present weights are the ones to keep."""
    if solved:
        run.status = SOLVED
    elif epoch == recipe.max_epochs:
        run.status = MAX_EPOCHS
    if recipe.patience == 0:
        return bool(run.status != RUNNING)
    if held_loss < run.best_loss or run.kept_epoch == 0:
        run.best_loss = held_loss
        return True
    # The best weights are earlier ones, and those had not met the goal.
    if solved or epoch - run.kept_epoch >= recipe.patience:
        run.status = EARLY_STOPPED
    return False
