"""The order in which each run sees its rows.

The table `order` has a column for each lane. Its first row says where the lane's rows start in the
data, and the others hold an epoch's shuffled row numbers.
"""

import numpy as np

from bp.compiler.ir import Int, Integer
from bp.compiler.program import Program

GOLDEN_GAMMA, GOLDEN_WORD, LOW_WORD = 0x9E3779B97F4A7C15, 0x9E3779B9, 0xFFFFFFFF


def find_first_rows(program: Program) -> None:
    order, first_row = program.table("order", np.uint32), program.table("first_row", np.int64)
    with program.code.loop(0, program.lanes) as lane:
        order[lane] = first_row[program.copy_in(lane)]


def row_at(program: Program, position: Int, shuffled: Int, lane: Integer) -> Int:
    """The row of the data that a lane sees at `position` in a pass."""
    order = program.table("order", np.uint32)
    return order[shuffled * (position + 1) * program.lanes + lane] + ~shuffled * position


def shuffle(program: Program, epoch: Int) -> None:
    """Fisher and Yates, inside out. An order depends on the seed, the run and the epoch alone."""
    order, runs, lanes = (
        program.table("order", np.uint32),
        program.table("run", np.int64),
        program.lanes,
    )
    root = _split_mix(program.integer("seed") + _signed(GOLDEN_GAMMA)) + epoch
    with program.code.loop(0, lanes) as lane:
        key, first = _split_mix(root + (runs[program.copy_in(lane)] << 32)) >> 32, order[lane]
        with program.code.loop(0, program.integer("rows")) as position:
            random = _murmur_mix((key + position * GOLDEN_WORD) & LOW_WORD)
            other = random * (position + 1) >> 32
            order[(position + 1) * lanes + lane] = order[(other + 1) * lanes + lane]
            order[(other + 1) * lanes + lane] = first + position


def _split_mix(state: Int) -> Int:
    """The output function of SplitMix64."""
    state = (state ^ (state >> 30)) * _signed(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> 27)) * _signed(0x94D049BB133111EB)
    return state ^ (state >> 31)


def _murmur_mix(word: Int) -> Int:
    """MurmurHash3's finaliser of a 32-bit word."""
    word = (word ^ (word >> 16)) * 0x85EBCA6B & LOW_WORD
    word = (word ^ (word >> 13)) * 0xC2B2AE35 & LOW_WORD
    return word ^ (word >> 16)


def _signed(word: int) -> int:
    return word - 2**64
