"""Which columns say nothing about a row but which row it is."""

import re
from typing import Literal

import numpy as np

from bp.data.reader.column import SAMPLE_CELLS, Column
from bp.data.reader.parsing import fold, is_date

Reason = Literal["ignored", "empty", "date", "row_number", "identifier", "free_text"]

MAX_CATEGORIES = 100
MIN_ROWS = 4
MIN_ROWS_FOR_UNNAMED_ID = 20
SMALLEST_UNNAMED_ID = 10_000
LONGEST_ID = 40
ID_NAME = re.compile(
    r"(^|[^a-z])(id|uuid|guid)$|^id[^a-z]|(编号|序号|学号|工号|单号|编码|索引)$|^#$"
    r"|^\W*(no|nr|num|number|index|idx|row|rownames|serial|unnamed: 0)\W*$"
    r"|^(customer|client|patient|student|account|order|invoice|member|user) (no|num|number)\.?$"
    r"|^(row|serial|sample|record|case|sr|sl|s)\b.*\b(no|num|number)\.?$"
)
DATE_NAME = re.compile(r"\b(date|datetime|timestamp|dob|when)\b|日期")
# Days since 1900 as spreadsheets count them, YYYYMMDD, and Unix time.
DATE_RANGES = ((10_000, 80_000), (19_000_101, 21_001_231), (10**8, 10**13))


def words_of(name: str) -> str:
    """`PassengerId` and `passenger_id` are both `passenger id`."""
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name))


def evident_reason(column: Column) -> Reason | None:
    """Why a column is no use, as shown by its name or its text."""
    if column.is_numeric:
        return _reason_among_numbers(column)
    counts = column.categories
    if not counts:
        return "empty"
    sample = list(counts)[:: 1 + len(counts) // SAMPLE_CELLS]
    if 2 * sum(map(is_date, sample)) > len(sample):
        return "date"
    rows = sum(counts.values())
    has_id_name = ID_NAME.search(words_of(column.name))
    usual_share = 0.5 if has_id_name or len(counts) > MAX_CATEGORIES else 0.9
    if rows <= MIN_ROWS or len(counts) <= usual_share * rows:
        return None
    prose = sum(" " in text or len(text) > LONGEST_ID or not text.isascii() for text in sample)
    return "free_text" if 2 * prose > len(sample) and not has_id_name else "identifier"


def _reason_among_numbers(column: Column) -> Reason | None:
    name, values = words_of(column.name), column.present
    if DATE_NAME.search(name) and any(
        low <= values.min() and values.max() <= high for low, high in DATE_RANGES
    ):
        return "date"
    if ID_NAME.search(name) and column.is_whole and _distinct_share(column) > 0.5:
        return "row_number" if _counts_rows(column) else "identifier"
    return None


def leading_reason(column: Column, *, regression: bool) -> Reason | None:
    """Why a first column of whole numbers is probably no measurement, whatever its name."""
    if not (column.is_numeric and column.is_whole and len(column.present) >= MIN_ROWS):
        return None
    values = column.present
    if column.named:
        # In a regression, an x or a day that counts 1, 2, 3 is the input.
        from_the_start = values[0] in (0, 1) and np.array_equal(values[1:], values[:-1] + 1)
        return "row_number" if from_the_start and not regression else None
    if _counts_rows(column):
        return "row_number"
    is_long = len(values) >= MIN_ROWS_FOR_UNNAMED_ID and values.min() >= SMALLEST_UNNAMED_ID
    return "identifier" if is_long and not regression and _distinct_share(column) > 0.9 else None


def _counts_rows(column: Column) -> bool:
    """Whether the values number the rows, allowing for shuffled and deleted rows."""
    values = column.present
    span = float(values.max()) - float(values.min())
    return _distinct_share(column) == 1 and span < 1.5 * len(values)


def _distinct_share(column: Column) -> float:
    return len(np.unique(column.present)) / len(column.present)
