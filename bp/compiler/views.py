"""Reading and adding to arrays by tables of offsets, for `np.take`, `reshape` and `np.add.at`."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from bp.arrays import Indices
from bp.compiler.graph import Node, Rows
from bp.compiler.ir import Integer
from bp.compiler.memory import PADDING, Buffer, Memory, Position
from bp.compiler.products import run_time

if TYPE_CHECKING:
    from bp.compiler.kernels import Tile

UNROLL = 4


@dataclass(frozen=True, eq=False)
class Offsets:
    """Where the elements along one axis of a view lie, counted in floats."""

    values: Indices
    #: How many elements a vector covers.
    step: int

    def at(self, memory: Memory, index: Integer) -> Integer:
        """Loops may overshoot, so an index past the end gives the last element's offset."""
        if isinstance(index, int):
            return int(self.values[min(index, len(self.values) - 1)])
        return memory.look_up(self._padded, index)

    @cached_property
    def spacing(self) -> int | None:
        """The distance between the elements of a vector, if it is the same in every vector."""
        gaps = np.delete(np.diff(self.values), np.s_[self.step - 1 :: self.step])
        return 0 if not len(gaps) else None if np.ptp(gaps) else int(gaps[0])

    @cached_property
    def _padded(self) -> Indices:
        return np.pad(self.values, (0, 2 * PADDING), "edge")


@lru_cache(maxsize=8)
def _offsets(view: Node, source: Buffer, step: int) -> tuple[Offsets, Offsets]:
    """For the view's rows, in all the blocks that it can have, and for its columns."""

    def places(positions: Indices) -> Indices:
        return np.asarray(np.dot(source.strides, np.divmod(positions, source.shape[1])))

    rows, columns = places(view.detail[:, 0]), places(view.detail[0])
    if isinstance(height := source.shape[0], Rows):
        starts = np.arange(0, height, height.block) * source.strides[0]
        rows = np.add.outer(starts, rows).ravel()
    return Offsets(rows, step), Offsets(columns - columns[0], step)


def load(memory: Memory, view: Node, source: Buffer, at: Position, along: int | None) -> str:
    """The vector that runs from `at` along an axis of the view, or else repeats that element."""
    axes = _offsets(view, source, memory.layout.step)

    def address(lane: int) -> str:
        pointer = memory.address(source, (0, 0))
        for axis, offsets in enumerate(axes):
            pointer = memory.code.pointer(
                pointer, offsets.at(memory, at[axis] + lane * (axis == along))
            )
        return pointer

    spacing = 0 if along is None else axes[along].spacing
    if memory.layout.lanes or spacing == 1:
        return memory.read(address(0))
    if spacing == 0:
        return memory.repeat(memory.read(address(0), "double"))
    return memory.join([memory.read(address(lane), "double") for lane in range(memory.layout.step)])


def scatter(tile: "Tile", node: Node, target: Buffer) -> None:
    """Add to `target`, column after column. The order is the same at any vector width."""
    memory, (values,), step = tile.memory, node.args, tile.memory.layout.step
    columns = Offsets(node.detail * target.strides[1], step)
    whole_vectors = memory.layout.lanes or (columns.spacing == 1 and len(node.detail) % step == 0)
    along = 1 if whole_vectors and not memory.layout.lanes else None
    with memory.code.loop(0, run_time(node.shape[0])) as row:

        def add(column: Integer) -> None:
            address = memory.code.pointer(
                memory.address(target, (row, 0)), columns.at(memory, column)
            )
            [value], kind = tile.anew(along).values(values, [(row, column)]), tile.kind
            if not whole_vectors:
                value, kind = memory.code.value(f"extractelement {kind} {value}, i32 0"), "double"
            total = memory.code.value(f"fadd {kind} {memory.read(address, kind)}, {value}")
            memory.write(address, total, kind)

        memory.code.repeat(len(node.detail), step if whole_vectors else 1, add, UNROLL)
