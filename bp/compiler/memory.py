"""Where arrays lie in memory, and loading and storing them a vector at a time.

There are two layouts. With `lanes`, a vector holds the same element of several independent copies
of the program. Without, it holds neighbouring elements of one array.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from bp.arrays import Floats, Indices
from bp.compiler.graph import Shape
from bp.compiler.ir import Function, Integer

Position = tuple[Integer, Integer]
CACHE_LINE = 8
#: Arrays are padded to this many rows or columns, so that a loop may overshoot their end.
PADDING = 8


@dataclass(frozen=True, eq=False)
class Buffer:
    """An array's place. Its elements are adjacent along `axis`, and distances count floats."""

    shape: Shape
    axis: int
    strides: tuple[int, int]
    size: int
    offset: int = 0
    #: The name of its room on the stack, if it is not in the workspace.
    stack: str | None = None

    def index(self, at: Position) -> Integer:
        steps = zip(at, self.strides, self.shape, strict=True)
        return sum((i * stride for i, stride, extent in steps if extent > 1), start=self.offset)


@dataclass(frozen=True)
class Layout:
    """How a program uses vectors of `width` floats."""

    lanes: bool
    width: int
    #: Whether to unroll less, so that a long program compiles sooner and runs a little slower.
    compact: bool = False

    @property
    def copies(self) -> int:
        """How many copies of the program share a vector. They are called a group."""
        return self.width if self.lanes else 1

    @property
    def step(self) -> int:
        """How many elements of an array a vector covers."""
        return 1 if self.lanes else self.width

    @property
    def vector(self) -> str:
        return f"<{self.width} x double>"

    @property
    def accumulators(self) -> int:
        """Three quarters of the registers. x86 has 16 at a width of 4, and others have 32."""
        return 12 if self.width == 4 else 24

    def measure(self, shape: Shape, axis: int) -> tuple[tuple[int, int], int]:
        """The strides and the size of an array whose elements are adjacent along `axis`."""
        length, lines = shape[axis], shape[1 - axis]
        if not self.lanes:
            length = round_up(length, PADDING)
            if lines > 1:
                # An odd number of cache lines spreads a column over all the cache's sets.
                length, lines = length | CACHE_LINE, round_up(lines, PADDING)
        near, far = self.copies, self.copies * length
        return (far, near) if axis else (near, far), far * lines

    def view(self, workspace: Floats, buffer: Buffer) -> Floats:
        """A buffer's values in a workspace, as groups × copies × rows × columns."""
        strides = [workspace.strides[0], *(8 * n for n in (1, *buffer.strides))]
        shape = len(workspace), self.copies, *buffer.shape
        return np.ndarray(shape, np.float64, workspace, 8 * buffer.offset, strides)


def natural_axis(shape: Shape, by_columns: bool = False) -> int:
    """Rows are contiguous, unless the array is a single column or asks `by_columns`."""
    return 0 if shape[0] > 1 and (by_columns or shape[1] == 1) else 1


def round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


@dataclass(frozen=True)
class Memory:
    """One group's workspace, as seen from inside a function."""

    code: Function
    layout: Layout
    workspace: str
    #: Gives the address of a table of whole numbers that is fixed when the program is compiled.
    fixed_table: Callable[[Indices], str]

    def look_up(self, table: Indices, index: Integer) -> Integer:
        place = self.code.pointer(self.fixed_table(table), index, "i32")
        entry = self.code.value(f"load i32, ptr {place}, !invariant.load !{{}}")
        return self.code.integer(f"sext i32 {entry} to i64")

    def address(self, buffer: Buffer, at: Position) -> str:
        return self.code.pointer(buffer.stack or self.workspace, buffer.index(at))

    def read(self, address: str, kind: str = "") -> str:
        return self.code.value(f"load {kind or self.layout.vector}, ptr {address}, align 8")

    def write(self, address: str, value: str, kind: str = "") -> None:
        self.code.do(f"store {kind or self.layout.vector} {value}, ptr {address}, align 8")

    def load(self, buffer: Buffer, at: Position, along: int | None) -> str:
        """The vector that runs from `at` along an axis, or else repeats that one element."""
        if self.layout.lanes or (along == buffer.axis and buffer.shape[along] > 1):
            return self.read(self.address(buffer, at))
        if along is None or buffer.shape[along] == 1:
            return self.repeat(self.read(self.address(buffer, at), "double"))
        start, stride = self.address(buffer, at), buffer.strides[along]
        steps = range(min(self.layout.width, buffer.shape[along]))
        return self.join([self.read(self.code.pointer(start, n * stride), "double") for n in steps])

    def join(self, numbers: Sequence[str]) -> str:
        kind, vector = self.layout.vector, "zeroinitializer"
        for lane, number in enumerate(numbers):
            vector = self.code.value(f"insertelement {kind} {vector}, double {number}, i32 {lane}")
        return vector

    def repeat(self, number: str) -> str:
        return self.shuffle(
            self.join([number]), "poison", self.layout.width, [0] * self.layout.width
        )

    def shuffle(self, first: str, second: str, width: int, picks: Any) -> str:
        """Picks from two vectors of `width` floats, counted as if they were joined."""
        kind, mask = f"<{width} x double>", ", ".join(f"i32 {pick}" for pick in picks)
        both = f"{kind} {first}, {kind} {second}"
        return self.code.value(f"shufflevector {both}, <{len(picks)} x i32> <{mask}>")
