"""Whether a table has its samples in columns."""

from collections import Counter

import numpy as np

from bp.data.reader.grid import Grid
from bp.data.reader.parsing import fold, is_number
from bp.data.reader.target import OUTPUT_NAME
from bp.errors import InputError

MIN_SAMPLES = 10
MAX_CLASSES_IN_A_ROW = 5
FEW_LINES = 10
LINES_COMPARED = 20


def ask_if_transposed(grid: Grid) -> None:
    """Ask about a wide table with classes along a row, or with hardly any rows."""
    rows = np.flatnonzero(grid.extents)
    width = int(grid.extents.max())
    if width < MIN_SAMPLES or len(rows) < 3 or (grid.sizes[rows] < width).any():
        return
    last_column = grid.column(width - 1, rows)
    if OUTPUT_NAME.search(fold(last_column[0])) or 2 * len(set(last_column[1:])) <= len(rows):
        return
    # The first cell of a line may name it.
    first, *middle, last = (
        grid.row(row)[1:width] for row in (*rows[:-1][:LINES_COMPARED], rows[-1])
    )
    are_measurements = all(2 * len(set(cells)) > len(cells) for cells in middle)
    has_row_of_classes = are_measurements and (_are_classes(first) or _are_classes(last))
    is_flat = len(rows) <= min(FEW_LINES, width / 3) and all(map(is_number, last_column[1:]))
    if has_row_of_classes or is_flat:
        raise InputError(
            f"the table has {len(rows):,} lines of {width:,} cells, so its samples may be in "
            f"columns; say transpose=true if they are, or target={width} if each line is a sample"
        )


def _are_classes(cells: list[str]) -> bool:
    counts = Counter(cells)
    return all(cells) and 1 < len(counts) <= MAX_CLASSES_IN_A_ROW and min(counts.values()) > 1
