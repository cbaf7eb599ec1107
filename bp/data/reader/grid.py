"""The text cells of a file, row by row, whatever its format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bp.errors import InputError

MAX_CELLS = 20_000_000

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

    def row(self, index: int) -> list[str]:
        start = self.starts[index]
        return list(self.cells[start : start + self.sizes[index]].tolist())

    def column(self, position: int, rows: NDArray[np.int64]) -> list[str]:
        return list(self.cells[self.starts[rows] + position].tolist())


def pack(rows: Iterable[Row]) -> Grid:
    """Collect rows, without the padding round their cells."""
    shapes: list[tuple[int, int, int, int]] = []

    def each_cell() -> Iterator[str]:
        start = 0
        for line, cells in rows:
            cells = [cell.strip() for cell in cells]
            extent = len(cells)
            while extent and not cells[extent - 1]:
                extent -= 1
            shapes.append((start, len(cells), extent, line))
            start += len(cells)
            check_size(start)
            yield from cells

    cells = np.fromiter(each_cell(), dtype=np.dtypes.StringDType())
    if not any(extent for _, _, extent, _ in shapes):
        raise InputError("the file is empty")
    return Grid(cells, *np.array(shapes, dtype=np.int64).T)


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"the table is past the limit of {MAX_CELLS:,} cells; use a sample of it")
