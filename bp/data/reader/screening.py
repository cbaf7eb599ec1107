"""Which columns say nothing about a row but which row it is, as their name or text shows."""

import re
from typing import Literal

import numpy as np

from bp.data.reader.column import FEW_VALUES, SAMPLE_CELLS, Column
from bp.data.reader.dates import is_date

Reason = Literal[
    "ignored", "empty", "date", "time", "subject", "row_number", "identifier", "free_text"
]

MIN_ROWS = 4
MIN_ROWS_FOR_UNNAMED_ID = 20
SMALLEST_UNNAMED_ID = 10_000
LONGEST_ID = 40
# So many values with so few rows each are names. A network cannot learn what each one means.
MIN_NAMES, MAX_ROWS_PER_NAME = 30, 10
ID_NAME = re.compile(
    r"(^|[^a-z])(id|uuid|guid)$|^id[^a-z]|(编号|序号|学号|工号|单号|编码|索引)$|^#$"
    r"|^\W*(no|nr|num|number|index|idx|row|rownames|serial|unnamed: 0)\W*$"
    r"|^(customer|client|patient|student|account|order|invoice|member|user) (no|num|number)\.?$"
    r"|^(row|serial|sample|record|case|sr|sl|s)\b.*\b(no|num|number)\.?$"
)
# These may also name a measurement, so they count only above a column that numbers the rows.
COUNTER_NAME = re.compile(r"sample|obs|observation|record|case|entry|item|样本|样品")
DATE_NAME = re.compile(r"\b(date|datetime|timestamp|dob|when|datum|fecha|дата)\b|日期|日付|时间戳")
# Serial days, YYYYMMDD and Unix time are all larger than this.
SMALLEST_DATE = 10_000


def evident_reason(column: Column) -> Reason | None:
    """Why a column is no use, wherever it stands."""
    if column.is_numeric:
        return _reason_among_numbers(column)
    counts = column.categories
    if not counts:
        return "empty"
    sample = list(counts)[:: 1 + len(counts) // SAMPLE_CELLS]
    if 2 * sum(map(is_date, sample)) > len(sample):
        return "date"
    rows = sum(counts.values())
    has_id_name = ID_NAME.search(column.words)
    mostly_distinct = rows > MIN_ROWS and len(counts) > (0.5 if has_id_name else 0.9) * rows
    if not mostly_distinct and not _are_names(len(counts), rows):
        return None
    # A spelling that is not understood must lead to a question, and not to a random split.
    if DATE_NAME.search(column.words) and all(re.search(r"\d", text) for text in sample):
        return "date"
    prose = sum(" " in text or len(text) > LONGEST_ID or not text.isascii() for text in sample)
    is_prose = 2 * prose > len(sample) and 2 * len(counts) > rows
    return "free_text" if is_prose and not has_id_name else "identifier"


def _are_names(levels: int, rows: int) -> bool:
    return levels >= MIN_NAMES and rows < MAX_ROWS_PER_NAME * levels


def _reason_among_numbers(column: Column) -> Reason | None:
    values = column.present
    if DATE_NAME.search(column.words) and values.min() >= SMALLEST_DATE:
        return "date"
    if COUNTER_NAME.fullmatch(column.words) and len(values) >= MIN_ROWS and counts_rows(column):
        return "row_number"
    if not (ID_NAME.search(column.words) and column.is_whole):
        return None
    if counts_rows(column):
        return "row_number"
    levels = column.level_count
    return "identifier" if 2 * levels > len(values) or _are_names(levels, len(values)) else None


def leading_reason(column: Column, *, header: bool, regression: bool) -> Reason | None:
    """Why a first column without a name is probably no measurement."""
    if column.position or column.named:
        return None
    rows = len(column.rows)
    if header:
        # R and pandas write their row names under an empty heading.
        is_index = column.is_numeric and column.is_whole and column.level_count > FEW_VALUES
        return "row_number" if is_index or column.level_count == rows else None
    if not (column.is_numeric and column.is_whole and len(column.present) >= MIN_ROWS):
        return None
    if counts_rows(column):
        return "row_number"
    is_long = rows >= MIN_ROWS_FOR_UNNAMED_ID and column.present.min() >= SMALLEST_UNNAMED_ID
    return "identifier" if is_long and not regression and column.level_count > 0.9 * rows else None


def counts_rows(column: Column) -> bool:
    """Whether the values number the rows, allowing for shuffled and deleted rows."""
    return is_consecutive(column) and column.level_count == len(column.present)


def is_consecutive(column: Column) -> bool:
    """Whether the values are whole numbers with few gaps between them."""
    if not (column.is_numeric and column.is_whole):
        return False
    return float(column.present.max()) - float(column.present.min()) < 1.5 * column.level_count


def counts_in_order(column: Column) -> bool:
    """Whether each row's number is one more than the last, or each is one less."""
    return counts_rows(column) and set(np.diff(column.present).tolist()) in ({1}, {-1})
