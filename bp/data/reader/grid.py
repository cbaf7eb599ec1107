"""The text cells of a file, row by row, whatever its format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bp.data.table import Note
from bp.errors import InputError

MAX_CELLS = 20_000_000
# Pixels need few of the checks that other columns get. This admits the whole of MNIST.
MAX_IMAGE_CELLS = 60_000_000

Row = tuple[int, list[str]]
"""A line number and the cells that start on that line."""


@dataclass(frozen=True)
class Grid:
    """Rows of any length, packed end to end in a fraction of the memory of Python strings.

    Row i has `sizes[i]` cells, and the last that holds anything is number `extents[i]`.
    """

    cells: NDArray[Any]
    starts: NDArray[np.int64]
    sizes: NDArray[np.int64]
    extents: NDArray[np.int64]
    lines: NDArray[np.int64]
    #: Which cells a workbook stores as numbers. Their point is always a decimal point.
    typed: NDArray[np.bool_] | None = None

    def row(self, index: int) -> list[str]:
        start = self.starts[index]
        return list(self.cells[start : start + self.sizes[index]].tolist())

    def column(self, position: int, rows: NDArray[np.int64]) -> list[str]:
        texts: list[str] = self.cells[self.starts[rows] + position].tolist()
        return texts

    def with_blank_before(self, index: int) -> "Grid":
        """The grid with a blank cell at the start of one row."""
        rows, start = np.arange(len(self.starts)), self.starts[index]
        return Grid(
            np.concatenate([self.cells[:start], [""], self.cells[start:]]),
            self.starts + (rows > index),
            self.sizes + (rows == index),
            self.extents + (rows == index),
            self.lines,
            None if self.typed is None else np.insert(self.typed, start, False),
        )

    def transposed(self) -> "Grid":
        """The grid with its columns as rows. A line number then counts the file's columns."""
        rows, width = np.flatnonzero(self.extents), int(self.extents.max())
        if len(short := rows[self.sizes[rows] < width]):
            line = self.lines[short[0]]
            raise InputError(f"line {line} has fewer than {width} cells, so transpose= cannot work")
        grid = pack((position + 1, self.column(position, rows)) for position in range(width))
        if self.typed is None:
            return grid
        order = self.starts[rows] + np.arange(width)[:, None]
        return replace(grid, typed=self.typed[order.ravel()])


def pack(rows: Iterable[Row], *, pixels: bool = False) -> Grid:
    """Collect rows, without the padding round their cells."""
    shapes: list[tuple[int, int, int, int]] = []

    def each_row() -> Iterator[list[str]]:
        start = 0
        for line, cells in rows:
            cells = list(map(str.strip, cells))
            extent = len(cells)
            while extent and not cells[extent - 1]:
                extent -= 1
            shapes.append((start, len(cells), extent, line))
            start += len(cells)
            check_size(start, pixels=pixels)
            yield cells

    cells = np.fromiter(chain.from_iterable(each_row()), dtype=np.dtypes.StringDType())
    if not any(extent for _, _, extent, _ in shapes):
        raise InputError("the file is empty")
    return Grid(cells, *np.array(shapes, dtype=np.int64).T)


def check_size(cells: int, *, pixels: bool = False) -> None:
    if cells > (limit := MAX_IMAGE_CELLS if pixels else MAX_CELLS):
        raise InputError(f"the table is past the limit of {limit:,} cells; use a sample of it")


@dataclass(frozen=True)
class Document:
    """A file's cells, and what its format says about them."""

    grid: Grid
    notes: tuple[Note, ...]
    decimal_mark: str | None = None
    header: bool | None = None
    #: The columns that the file declares as categories. Their cells are taken exactly as written.
    declared: frozenset[int] = frozenset()
    #: The position of the target, in a format that fixes it.
    target: int | None = None
