"""Where the table lies in a grid: below any titles, and above any totals."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bp.data.reader.column import Column
from bp.data.reader.grid import Document, Grid
from bp.data.reader.header import unique_names
from bp.data.reader.parsing import find_decimal_mark, fold, is_missing, is_number, parse_number
from bp.data.table import Note
from bp.errors import InputError

MAX_COLUMNS = 20_000
MAX_TITLE_ROWS = 50
SAMPLE_ROWS = 100
MIN_SUMMED_ROWS = 4
TOTALS_WORDS = {"total", "totals", "grand total", "sum", "合计", "总计", "总和", "汇总"}

HeaderTest = Callable[[list[str], list[list[str]]], bool]
"""Says whether a row is a header, given some of the rows below it."""


@dataclass(frozen=True)
class Layout:
    """The table's columns. Those from `width` on are blank, as after a trailing comma."""

    columns: list[Column]
    width: int
    header: bool
    notes: list[Note]


def find_layout(document: Document, is_header: HeaderTest, *, keep_empty_rows: bool) -> Layout:
    """`keep_empty_rows` keeps a row of bare separators that lies between data rows."""
    grid = document.grid
    rows = np.flatnonzero(grid.extents)
    width = _usual_width(grid, rows)
    if (short := _find_short_header(grid, rows, width, is_header)) is not None:
        grid = grid.with_blank_before(short)
    fits = (grid.sizes >= width) & (grid.extents <= width)
    header = 0 if document.header else _find_header(grid, rows, fits, is_header)
    start = _find_data(grid, rows, fits, width) if header is None else header
    titles, rows = rows[:start], rows[start:]
    if len(misfits := rows[~fits[rows]]):
        raise _misfit_error(grid, misfits[0], width)

    size = width if header is not None else min(int(grid.sizes[rows].min()), MAX_COLUMNS)
    headings = [""] * size if header is None else grid.row(rows[0])[:size]
    rows = rows if header is None else rows[1:]
    if not keep_empty_rows and len(rows) and all(map(is_missing, grid.row(rows[0]))):
        rows = rows[1:]  # a row of units that has only dashes
    if not len(rows):
        raise InputError("there is a header but no rows of data")
    sample = {cell for row in rows[: SAMPLE_ROWS // 5] for cell in grid.row(row)}
    mark = find_decimal_mark(sample)
    if mark is None and any("," in cell for cell in sample):
        mark = document.decimal_mark

    def columns_of(rows: NDArray[np.int64]) -> list[Column]:
        return [
            Column(
                name, headings[position], position, grid, rows, mark, position in document.declared
            )
            for position, name in enumerate(unique_names(headings))
        ]

    notes = list(document.notes)
    if len(titles):
        notes.append(Note("title_skipped", {"line": int(grid.lines[titles[-1]])}))
    if header is None:
        notes.append(Note("no_header"))
    if _is_totals(grid.row(rows[-1]), columns_of(rows[:-1])):
        notes.append(Note("totals_skipped", {"line": int(grid.lines[rows[-1]])}))
        rows = rows[:-1]
    if keep_empty_rows:
        between = np.arange(rows[0], rows[-1] + 1)
        rows = between[grid.sizes[between] >= size]
    return Layout(columns_of(rows), width, header is not None, notes)


def _usual_width(grid: Grid, rows: NDArray[np.int64]) -> int:
    """The columns in use among the rows of the commonest length; on a tie, the longer."""
    sizes, counts = np.unique(grid.sizes[rows], return_counts=True)
    usual = sizes[counts == counts.max()][-1]
    width = int(grid.extents[grid.sizes == usual].max())
    if width > MAX_COLUMNS:
        raise InputError(f"the table is past the limit of {MAX_COLUMNS:,} columns")
    return width


def _find_short_header(
    grid: Grid, rows: NDArray[np.int64], width: int, is_header: HeaderTest
) -> int | None:
    """The header of R's write.table, which has no cell above the row names."""
    full = grid.sizes[rows] >= width
    first = int(full.argmax())
    header, body = int(rows[first - 1]), rows[first:]
    if first == 0 or grid.sizes[header] != width - 1 or not full[first:].all():
        return None
    names, below = grid.row(header), [grid.row(row)[1:] for row in body[:SAMPLE_ROWS]]
    row_names = grid.column(0, body)
    are_names = len(set(row_names)) == len(body) and all(
        name.isdigit() or not is_number(name) for name in row_names[:SAMPLE_ROWS]
    )
    is_title = len(names) == 1 or (len(below) > 1 and is_header(below[0], below[1:]))
    return header if are_names and all(names) and not is_title and is_header(names, below) else None


def _find_header(
    grid: Grid, rows: NDArray[np.int64], fits: NDArray[np.bool_], is_header: HeaderTest
) -> int | None:
    """Of the header-like rows above the data, the first that has the most names."""
    head = {i: grid.row(row) for i, row in enumerate(rows[:SAMPLE_ROWS]) if fits[row]}
    fullest = max((len(_filled(cells)) for cells in head.values()), default=0)
    best, most_names = None, 0
    for index, cells in head.items():
        filled = _filled(cells)
        below = [other for later, other in head.items() if later > index]
        if index > MAX_TITLE_ROWS or most_names == fullest:
            break
        if 2 * len(filled) >= fullest and is_header(cells, below):
            if len(set(filled)) > most_names:
                best, most_names = index, len(set(filled))
        elif len(filled) > min(max(2, fullest / 2), fullest - 1):
            break  # too full for a title or a "key, value" line, so the data has begun
    return best


def _find_data(grid: Grid, rows: NDArray[np.int64], fits: NDArray[np.bool_], width: int) -> int:
    """The first row that is not a title, in a table without a header."""
    for index, row in enumerate(rows[:MAX_TITLE_ROWS]):
        filled = _filled(grid.row(row))
        if fits[row]:
            is_title = width > 2 and _is_lone_remark(grid, row, rows[fits[rows]])
        else:
            # One cell more or less is a damaged row or header, which must not pass unseen.
            nearly_fits = len(filled) > 1 and abs(len(filled) - width) <= 1
            is_title = not nearly_fits and 2 * sum(map(is_number, filled)) <= len(filled)
        if not is_title:
            return index
    return 0


def _is_lone_remark(grid: Grid, row: int, table: NDArray[np.int64]) -> bool:
    """Whether a row has only a first cell, with words that the rest of its column lacks."""
    text = grid.row(row)[0]
    if grid.extents[row] > 1 or is_number(text) or is_missing(text) or row == table[-1]:
        return False
    return grid.column(0, table).count(text) == 1


def _is_totals(last: list[str], above: list[Column]) -> bool:
    if len(above[0].rows) < MIN_SUMMED_ROWS:
        return False
    filled = [(cell, column) for cell, column in zip(last, above, strict=False) if cell]
    label, labelled = filled[0]
    if fold(label).rstrip(":") in TOTALS_WORDS:
        return label not in labelled.texts()
    totals = [(cell, column) for cell, column in filled if is_number(cell)]
    return len(totals) > 1 and all(_is_sum(cell, column) for cell, column in totals)


def _is_sum(cell: str, column: Column) -> bool:
    total = parse_number(cell, column.decimal_mark or ".")
    if not total or np.count_nonzero(column.present) < MIN_SUMMED_ROWS:
        return False
    terms = column.present.tolist()
    # Where one term dwarfs the others, a row that repeats it is not their sum.
    matches = [
        math.isclose(total, value, rel_tol=1e-4) for value in (sum(terms), max(terms, key=abs))
    ]
    return matches == [True, False]


def _misfit_error(grid: Grid, row: int, width: int) -> InputError:
    found = grid.extents[row] if grid.extents[row] > width else grid.sizes[row]
    return InputError(
        f"line {grid.lines[row]} has {found} cell{'s' * int(found != 1)} but the table has "
        f"{width} columns; keep one table to a file, and write ? for a missing value"
    )


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]
