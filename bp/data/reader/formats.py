"""From a file to a grid of text cells. The content decides the format, not the extension."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import chardet

from bp.data.reader import arff, delimited
from bp.data.reader.grid import Grid, check_size, pack
from bp.data.table import MAX_FILE_BYTES, Note
from bp.errors import InputError

SAMPLE_LINES = 1000
NOTES_SHARE = 0.1
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Who separates cells with one of these marks writes decimals with the other.
USUAL_DECIMAL_MARKS = {"comma": ".", "semicolon": ","}


@dataclass(frozen=True)
class Document:
    """A file's cells, and what its format says about them."""

    grid: Grid
    note: Note
    decimal_mark: str | None = None
    header: bool | None = None
    categorical: frozenset[int] = frozenset()


def load(path: Path) -> Document:
    try:
        if path.is_dir():
            raise InputError("this is a folder, not a table")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(
                f"the file is past the limit of {MAX_FILE_BYTES // 10**6} MB; use a sample of it"
            )
        content = path.read_bytes()
    except FileNotFoundError:
        raise InputError("no such file") from None
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}") from None
    if content.startswith(WORKBOOK_SIGNATURES):
        return _load_workbook(content)
    encoding = chardet.detect(
        content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(content) + 1
    )["encoding"]
    if encoding is None:
        raise InputError("this is a binary file, not a table in text, Excel or ARFF")
    try:
        return _load_text(io.TextIOWrapper(io.BytesIO(content), encoding), encoding)
    except UnicodeError:
        raise InputError(f"the text is not valid {encoding}; save it as UTF-8") from None


def _load_text(stream: Iterable[str], encoding: str) -> Document:
    lines = (line.replace("\0", "").lstrip("\ufeff") for line in stream)
    sample = list(islice(lines, SAMPLE_LINES))
    if arff.is_arff(sample):
        rows, nominal = arff.parse(chain(sample, lines))
        note = Note("text_format", {"encoding": encoding, "separator": "comma"})
        return Document(pack(rows), note, ".", header=True, categorical=nominal)
    separator = delimited.find_separator(sample)
    return Document(
        pack(delimited.split(chain(sample, lines), separator)),
        Note("text_format", {"encoding": encoding, "separator": separator}),
        USUAL_DECIMAL_MARKS.get(separator),
    )


def _load_workbook(content: bytes) -> Document:
    """Read the first of the widest sheets, apart from those small enough to be notes."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [
            workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, OSError):
        raise InputError("this is not an Excel workbook, or it is damaged or locked") from None
    largest = max((sheet.height * sheet.width for sheet in sheets), default=0)
    tables = [sheet for sheet in sheets if sheet.height * sheet.width >= NOTES_SHARE * largest]
    sheet = max(tables, key=lambda sheet: sheet.width, default=None)
    if sheet is None or sheet.start is None:
        raise InputError("the file is empty")
    check_size(sheet.height * sheet.width)
    rows = ([_as_shown(value) for value in row] for row in sheet.to_python())
    others = ", ".join(other.name for other in sheets if other is not sheet and other.height)
    note = Note("sheet", {"name": sheet.name})
    if others:
        note = Note("one_of_sheets", note.fields | {"others": others})
    return Document(pack(enumerate(rows, sheet.start[0] + 1)), note)


def _as_shown(value: object) -> str:
    """Spell a cell as Excel does: 15 significant digits, and 2 rather than 2.0."""
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)
