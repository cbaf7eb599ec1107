"""The order in which each run sees its rows, and reading them.

The table `order` has a column for each lane. Its first row says where the lane's rows start in the
data. Then come an epoch's shuffled row numbers, and then those of the rows with a large error.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from bp.compiler.graph import Rows
from bp.compiler.ir import Int, Integer
from bp.compiler.program import Program

IN_TURN, SHUFFLED, HARD = range(3)
PREFETCH_ROWS = 8
# SplitMix64 gives each run and epoch a start, from which a multiplicative generator goes on.
GOLDEN_GAMMA, MULTIPLIER = 0x9E3779B97F4A7C15, 0xF1357AEA2E62A9C5


def find_first_rows(program: Program) -> None:
    order, first_row = program.table("order", np.uint32), program.table("first_row", np.int64)
    with program.code.loop(0, program.lanes) as lane:
        order[lane] = first_row[program.copy_in(lane)]


def _row_at(program: Program, order: Int, position: Int, lane: Integer) -> Int:
    """The row of the data that a lane sees at `position` in a pass."""
    listed = 1 + (order - 1) * program.integer("rows") + position
    entry = program.table("order", np.uint32)[order.choose(listed, 0) * program.lanes + lane]
    return entry + order.choose(0, position)


@contextmanager
def _each_row(program: Program, array: Any) -> Iterator[Integer]:
    if isinstance(rows := array.shape[0], Rows):
        with program.code.loop(0, rows.count) as index:
            yield index
    else:
        yield 0


def read_rows(
    program: Program, order: Int, first: Int, inputs: Sequence[Any], y: Any, weight: Any
) -> None:
    """Fill the variables from position `first` on: with each row, its twins, targets and weight."""
    width, all_inputs = inputs[0].shape[1], program.table("inputs", np.float64)
    with _each_row(program, inputs[0]) as index:

        def sources(lane: Integer) -> list[tuple[Any, str]]:
            row = _row_at(program, order, first + index, lane)
            start = row * (len(inputs) * width)
            pairs = [(x, all_inputs.address(start + n * width)) for n, x in enumerate(inputs)]
            pairs.append((y, program.table("targets", np.float64).address(row * y.shape[1])))
            if not isinstance(weight, int):
                pairs.append((weight, program.table("row_weights", np.float64).address(row)))
            return pairs

        program.read_row(index, sources)
        if not program.layout.lanes:
            soon = first + index + PREFETCH_ROWS
            with program.code.when(program.integer("prefetch") & (soon < program.integer("rows"))):
                row = _row_at(program, order.at_most(SHUFFLED), soon, 0)
                program.prefetch(
                    all_inputs.address(row * (len(inputs) * width)), len(inputs) * width
                )
                program.prefetch(
                    program.table("targets", np.float64).address(row * y.shape[1]), y.shape[1]
                )


def note_hard_rows(program: Program, order: Int, first: Int, are_hard: Any) -> None:
    """Add to the list of hard rows, without a branch. There are no lanes here."""
    flags, count = program.variable(are_hard.shape), program.table("hard_count", np.int64)
    program.assign((flags, are_hard))
    with _each_row(program, flags) as index:
        place = 1 + program.integer("rows") + count[0]
        program.table("order", np.uint32)[place] = _row_at(program, order, first + index, 0)
        count[0] = count[0] + program.is_true(flags, index)


def shuffle(program: Program, epoch: Int) -> None:
    """Fisher and Yates, inside out. An order depends on the seed, the run and the epoch alone."""
    code, order, lanes = program.code, program.table("order", np.uint32), program.lanes
    root = _split_mix(program.integer("seed") + _signed(GOLDEN_GAMMA)) + epoch
    with code.loop(0, lanes) as lane:
        run, first = program.table("run", np.int64)[program.copy_in(lane)], order[lane]
        state, column = [f"{_split_mix(root + (run << 32)) | 1}"], lanes + lane
        with code.loop(0, program.integer("rows"), 1, state, "i64") as position:
            random = Int(code, state[0]) * _signed(MULTIPLIER)
            other, state[0] = (random >> 32) * (position + 1) >> 32, f"{random}"
            order[position * lanes + column] = order[other * lanes + column]
            order[other * lanes + column] = first + position


def _split_mix(state: Int) -> Int:
    """The output function of SplitMix64."""
    state = (state ^ (state >> 30)) * _signed(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> 27)) * _signed(0x94D049BB133111EB)
    return state ^ (state >> 31)


def _signed(word: int) -> int:
    return word - 2**64
