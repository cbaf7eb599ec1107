"""A column's cells as moments in time, whether they are written dates or numbers."""

import re
from datetime import datetime
from typing import Literal, get_args

import numpy as np

from bp.data.reader import dates
from bp.data.reader.association import Floats, is_sorted, level_codes
from bp.data.reader.column import FEW_VALUES, SAMPLE_CELLS, Column
from bp.data.reader.parsing import is_missing
from bp.data.table import DateOrder, Note
from bp.errors import InputError

MAX_UNREAD_SHARE = 0.05
# A day read as a year spreads the dates of one year over thirty.
WRONG_SPAN = 20
MIN_NUMERIC_DATES = 6
#: The years 2000 to 2035 as a spreadsheet's serial days, and as Unix time in s, ms, µs and ns.
#: Each has the number of its units in a day.
DATE_SCALES = (
    (36_526, 49_675, 1),
    *((9.46e8 * unit, 2.083e9 * unit, 86_400 * unit) for unit in (1, 1e3, 1e6, 1e9)),
)
NARROW_DAYS, WIDE_DAYS = 5 * 366, 20 * 366
DIGIT_FORMATS = {6: "%Y%m", 8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}


def is_clock(column: Column) -> bool:
    """Whether a column of dates holds only times of day."""
    sample = list(column.categories)[:SAMPLE_CELLS]
    return not column.is_numeric and 2 * sum(not dates.split(t)[0] for t in sample) > len(sample)


def to_seconds(column: Column, order: DateOrder) -> Floats:
    """Each row's written date in seconds, or NaN."""
    texts = column.texts()
    seconds = dates.to_seconds(set(texts), order)
    return np.array([seconds[text] for text in texts])


def unread_dates(column: Column, times: Floats) -> list[Note]:
    """A note on a few cells that are neither dates nor missing. More of them are an error."""
    texts = column.texts()
    rows = [row for row in np.flatnonzero(np.isnan(times)).tolist() if not is_missing(texts[row])]
    if len(rows) > max(1, MAX_UNREAD_SHARE * len(texts)):
        raise InputError(
            f"{column.cite(rows[0])} cannot be read as a date; write the dates as 2024-01-31, "
            "or say time=none if the order of the rows does not matter"
        )
    return [column.note("unread_date", rows[0], count=len(rows))] if rows else []


def find_date_order(column: Column) -> DateOrder:
    """How to read a date such as 01/02/03. Ask if it matters and the column does not show it."""
    texts = column.texts()
    days = {text: dates.split(text)[0] for text in set(texts) if not text[:4].isdigit()}
    doubtful = {text for text, day in days.items() if dates.THREE_NUMBERS.fullmatch(day)}
    if not doubtful:
        return "ymd"
    orders: tuple[DateOrder, ...] = get_args(DateOrder)
    if all("." in days[text] for text in doubtful):
        orders = ("dmy", "ymd")  # nobody writes the month first with full stops
    unread = {}
    for order in orders:
        seconds = dates.to_seconds({days[text] for text in doubtful}, order)
        unread[order] = np.isnan(list(seconds.values())).sum()
    fitting = [order for order in orders if unread[order] == min(unread.values())]
    if len(fitting) == 1 or unread[fitting[0]] == len(seconds):
        return fitting[0]

    readings = {order: to_seconds(column, order) for order in fitting}
    spans = {order: np.nanmax(times) - np.nanmin(times) for order, times in readings.items()}
    year_last = min((spans[order] for order in fitting if order != "ymd"), default=0)
    if spans.get("ymd", 0) > WRONG_SPAN * year_last:
        fitting.remove("ymd")
    elif "ymd" in fitting and year_last > WRONG_SPAN * spans["ymd"]:
        fitting = ["ymd"]
    fitting = [order for order in fitting if is_sorted(readings[order])] or fitting
    ranks = [level_codes(readings[order]) for order in fitting]
    if all(np.array_equal(ranks[0], other) for other in ranks):
        return fitting[0]
    row = next(row for row, text in enumerate(texts) if text in doubtful)
    choices = " or ".join(f"date_order={order}" for order in fitting)
    raise InputError(
        f"{column.cite(row)} does not show which number is the day (d), the month (m) or the "
        f"year (y), and the order of the rows depends on it; say {choices}"
    )


def refuse_year_last(column: Column) -> None:
    """Numbers such as 31012024 do not rise with time."""
    day_and_month, year = np.divmod(column.present, 10_000)
    if ((day_and_month > 100) & (day_and_month < 3200) & (year >= 1900) & (year < 2100)).all():
        raise InputError(
            f"{column.cite(int(np.nanargmax(column.as_numbers)))} is a date with the year last; "
            "write the dates as 2024-01-31, or say time=none if the order does not matter"
        )


def numeric_dates(column: Column) -> Literal["likely", "possible"] | None:
    """Whether numbers are dates, judged without the column's name."""
    if not column.is_numeric or column.level_count < MIN_NUMERIC_DATES:
        return None
    low, high = column.present.min(), column.present.max()
    if low < DATE_SCALES[0][0]:
        return None
    values = np.unique(column.present)
    if column.is_whole and all(map(_is_date_in_digits, values[:: 1 + len(values) // SAMPLE_CELLS])):
        return "likely"
    for first, last, per_day in DATE_SCALES:
        days, steps = (high - low) / per_day, np.diff(values)
        are_round_sums = per_day == 1 and not (values % 10).any()
        if low < first or high > last or days > WIDE_DAYS or are_round_sums:
            continue
        is_regular = is_sorted(column.present) or np.ptp(steps) <= 0.1 * steps.mean()
        # A few postal codes may lie in the range of dates too.
        is_narrow = column.is_whole and days <= NARROW_DAYS and len(values) > 2 * FEW_VALUES
        return "likely" if is_regular or is_narrow else "possible"
    return None


def _is_date_in_digits(value: float) -> bool:
    """Whether a number such as 20240131 spells a date."""
    digits = f"{value:.0f}"
    if len(digits) not in DIGIT_FORMATS or not re.match(r"19|20", digits):
        return False
    pattern = DIGIT_FORMATS[len(digits)]
    try:
        return datetime.strptime(digits, pattern).strftime(pattern) == digits
    except ValueError:
        return False
