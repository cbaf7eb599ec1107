"""A sheet of an Excel or OpenDocument workbook."""

import io
from dataclasses import replace
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from bp.data.reader.grid import Document, check_size, pack
from bp.data.reader.header import find_name
from bp.data.table import Note
from bp.errors import InputError

ZIP_SIGNATURE = b"PK\x03\x04"
XLS_SIGNATURE = b"\xd0\xcf\x11\xe0"
NOTES_SHARE = 0.1


class NoSuchSheet(InputError):
    """The file lacks the sheet that `sheet=` names."""


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))


def has_workbook_parts(members: list[str]) -> bool:
    """Tell a workbook, which is a zip archive too, from a compressed table."""
    return any(name.startswith("xl/") or name == "content.xml" for name in members)


def parse(content: bytes, wanted: str | None) -> Document:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if wanted is None:
            names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        else:
            names = [_find_sheet(wanted, book.sheet_names)]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=True) for name in names]
    except (CalamineError, OSError):
        raise InputError("this is not an Excel workbook, or it is damaged or locked") from None
    sheet = _main_sheet(sheets)
    if sheet is None or sheet.start is None:
        raise InputError("the file is empty" if wanted is None else f"sheet={wanted} is empty")
    check_size(sheet.height * sheet.width)
    rows = sheet.to_python()
    _fill_merged_cells(rows, sheet.merged_cell_ranges or [], sheet.start)
    grid = pack(enumerate(([_as_shown(cell) for cell in row] for row in rows), sheet.start[0] + 1))
    typed = np.array([isinstance(cell, float) for row in rows for cell in row])

    others = ", ".join(other.name for other in sheets if other is not sheet and other.height)
    note = Note("sheet", {"name": sheet.name})
    if others:
        note = Note("one_of_sheets", note.fields | {"others": others})
    return Document(replace(grid, typed=typed), (note,))


def _find_sheet(wanted: str, names: list[str]) -> str:
    for choices in names, [str(number + 1) for number in range(len(names))]:
        if (index := find_name(wanted, choices)) is not None:
            return names[index]
    raise NoSuchSheet(f"sheet= names no sheet {wanted!r}; there are {', '.join(map(repr, names))}")


def _main_sheet(sheets: list[CalamineSheet]) -> CalamineSheet | None:
    """The first of the widest sheets, apart from those small enough to be notes."""
    largest = max((sheet.height * sheet.width for sheet in sheets), default=0)
    tables = [sheet for sheet in sheets if sheet.height * sheet.width >= NOTES_SHARE * largest]
    return max(tables, key=lambda sheet: sheet.width, default=None)


def _fill_merged_cells(
    rows: list[list[Any]],
    ranges: list[tuple[tuple[int, int], tuple[int, int]]],
    origin: tuple[int, int],
) -> None:
    """Give each cell of a merged range the value that the workbook stores only in the first."""
    filled = [sum(cell != "" for cell in row) for row in rows]
    for first, last in ranges:
        (top, left), (bottom, right) = np.subtract([first, last], origin).tolist()
        if not (0 <= top < len(rows) and 0 <= left < len(rows[top])):
            continue
        if filled[top] == 1:  # a title
            continue
        for row, count in zip(rows[top : bottom + 1], filled[top : bottom + 1], strict=True):
            if count:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])


def _as_shown(value: object) -> str:
    """Spell a cell as Excel does: 15 significant digits, and 2 rather than 2.0."""
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
