"""The column that orders the rows in time, so that a network is tested on later rows."""

import re
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bp.data.reader import moments
from bp.data.reader.association import (
    Floats,
    compared,
    is_sorted,
    level_codes,
    level_means,
    residuals,
    scores,
)
from bp.data.reader.column import Column
from bp.data.reader.dates import SECONDS_PER_DAY
from bp.data.reader.questions import argument, quoted
from bp.data.reader.screening import counts_rows, evident_reason, is_consecutive
from bp.data.reader.selection import Selection
from bp.data.table import DateOrder, Note
from bp.errors import InputError

YEAR = re.compile(r"year|yr|jahr|año|ano|année|anno|年|年份|年度")
MONTH = re.compile(r"month|mon|mo|monat|mes|mois|月|月份")
DAY = re.compile(r"day|tag|día|dia|jour|日|天")
TIME_NAME = re.compile(
    rf"{YEAR.pattern}|{MONTH.pattern}|{DAY.pattern}"
    r"|t|time|date|time ?(step|stamp)|step|tick|period|quarter|week|hour"
    r"|zeit|temps|tiempo|时间|时刻|周"
)
# A name such as time_min or "Time (s)" may just as well be a duration.
TIME_WORD = re.compile(rf"\b({TIME_NAME.pattern}|elapsed|days|hours|minutes|seconds|sec)\b|时间")
BIRTH = re.compile(r"birth|born|\bdob\b|出生|生日")
FIRST_YEAR, LAST_YEAR = 1700, 2100
MIN_STEPS = 10
MIN_SERIES_ROWS = 30
MIN_DRIFT = 0.3
MIN_AGREEMENT = 0.9


@dataclass(frozen=True)
class Timeline:
    """`columns` has the time column, then any that refine it: a time of day, or month and day."""

    columns: list[Column]
    order: DateOrder
    times: Floats
    notes: list[Note]


def read_timeline(columns: list[Column], order: DateOrder | None) -> Timeline:
    main, *finer = columns
    if main.is_numeric:
        order, times = order or "ymd", main.numbers(", or say time=none").copy()
        notes: list[Note] = []
        moments.refuse_year_last(main)
    else:
        order = order or moments.find_date_order(main)
        times = moments.to_seconds(main, order)
        notes = moments.unread_dates(main, times)
    for column in finer:
        if column.is_numeric:  # a month or a day, each of which is less than 32
            times = 32 * times + np.nan_to_num(column.as_numbers)
        else:
            seconds = np.nan_to_num(moments.to_seconds(column, order))
            times += seconds / SECONDS_PER_DAY if main.is_numeric else seconds
    if moments.is_clock(main):
        known = ~np.isnan(times)
        past_midnight = np.unwrap(times[known], period=SECONDS_PER_DAY)
        if is_sorted(past_midnight):
            times[known] = past_midnight
    return Timeline(columns, order, times, notes)


def named_timeline(column: Column, others: list[Column], order: DateOrder | None) -> Timeline:
    """The timeline of the column that time= names."""
    timeline = read_timeline(_with_finer(column, others), order)
    if not _varies(timeline.times):
        raise InputError(f"time= needs a column that varies, and {column.name!r} does not")
    return timeline


def find_numeric_dates(inputs: list[Column], selection: Selection) -> list[Column]:
    """The inputs whose numbers are dates, whatever they are called."""
    verdicts = {column: moments.numeric_dates(column) for column in inputs}
    likely = [column for column, verdict in verdicts.items() if verdict == "likely"]
    # Many such columns are measurements that happen to lie in the range of dates.
    if len(inputs) < 2 or sum(map(bool, verdicts.values())) > max(2, len(inputs) / 2):
        return []
    for column, verdict in verdicts.items():
        if verdict == "possible" and column not in selection.keep and not selection.time:
            raise InputError(
                f"{column.cite(int(np.nanargmax(column.as_numbers)))} may be a date stored as a "
                f"number; say time={argument(column)} if it is, or "
                f"{selection.keeping(column)} if it is an input"
            )
    return likely


def find_timeline(
    dates: list[Column], others: list[Column], inputs: list[Column], order: DateOrder | None
) -> Timeline | None:
    """`dates` hold dates or times of day. `others` is every column but the targets."""
    usable = [c for c in dates if c.level_count > 1 and 2 * _count(c) >= len(c.rows)]
    days = [column for column in usable if not moments.is_clock(column)]
    events = [column for column in days if not BIRTH.search(column.words)]
    if not events:
        clocks = [column for column in usable if _is_valid_clock(column)]
        events = _numeric_time(others, inputs) or clocks or days
    timelines = [read_timeline(_with_finer(column, others), order) for column in events]
    timelines = [timeline for timeline in timelines if _varies(timeline.times)]
    if not all(_agree(one.times, other.times) for one, other in combinations(timelines, 2)):
        columns = [timeline.columns[0] for timeline in timelines]
        choices = " or ".join(f"time={argument(column)}" for column in columns)
        raise InputError(
            f"{quoted(columns)} put the rows in different orders; say {choices} to test on later "
            "rows, or time=none if the order does not matter"
        )
    return next(iter(timelines), None)


def ask_about_series(inputs: list[Column], selection: Selection) -> None:
    """Equal steps along which the other inputs wander may be a time under any name."""
    for column in inputs:
        if column not in selection.keep and _has_equal_steps(column) and _drifts(column, inputs):
            raise InputError(
                f"{column.name!r} rises in equal steps, and the other inputs follow it like a "
                f"series; say time={argument(column)} to test on later rows, or time=none if it "
                "is an input"
            )


def _has_equal_steps(column: Column) -> bool:
    if not column.is_numeric or not MIN_SERIES_ROWS <= column.level_count == len(column.present):
        return False
    steps = np.diff(np.sort(column.present / abs(column.present).max()))
    return bool(np.allclose(steps, steps[0], rtol=1e-3, atol=0))


def _count(column: Column) -> int:
    return len(column.present) if column.is_numeric else sum(column.categories.values())


def _varies(times: Floats) -> bool:
    return len(np.unique(times[~np.isnan(times)])) > 1


def _is_valid_clock(column: Column) -> bool:
    """A lap time such as 45:10 looks like a time of day, but is none."""
    if not moments.is_clock(column):
        return False
    read = np.isfinite(moments.to_seconds(column, "ymd")).sum()
    return bool(read >= (1 - moments.MAX_UNREAD_SHARE) * _count(column))


def _agree(one: Floats, other: Floats) -> bool:
    rows = np.flatnonzero(~np.isnan(one + other))
    return len(rows) > 0 and scores([one, other], rows).prod(axis=1).mean() >= MIN_AGREEMENT


def _with_finer(main: Column, others: list[Column]) -> list[Column]:
    """A year with its month and day, or a date with its time of day."""
    if _holds_years(main):
        month = _calendar_part(others, MONTH, 12)
        return [main, *month, *(_calendar_part(others, DAY, 31) if month else [])]
    if moments.is_clock(main):
        return [main]
    clocks = (c for c in others if evident_reason(c) == "date" and moments.is_clock(c))
    nearest = sorted(clocks, key=lambda clock: abs(clock.position - main.position - 0.5))
    return [main, *nearest[:1]]


def _holds_years(column: Column) -> bool:
    return _holds_whole_numbers(column, FIRST_YEAR, LAST_YEAR)


def _calendar_part(columns: list[Column], name: re.Pattern[str], most: int) -> list[Column]:
    return [c for c in columns if name.fullmatch(c.words) and _holds_whole_numbers(c, 1, most)][:1]


def _holds_whole_numbers(column: Column, low: int, high: int) -> bool:
    values = column.present
    return column.is_numeric and column.is_whole and low <= values.min() <= values.max() <= high


def _numeric_time(others: list[Column], inputs: list[Column]) -> list[Column]:
    """The first column of plain numbers that is the time of a series, and not a duration."""
    for column in others:
        rest = (other for other in inputs if other is not column)
        if not column.is_numeric or next(rest, None) is None:
            continue
        is_year = YEAR.fullmatch(column.words) and _holds_years(column)
        if is_year and len(_with_finer(column, others)) > 1:
            return [column]
        if column.level_count < MIN_STEPS:
            continue
        is_named = TIME_NAME.fullmatch(column.words)
        is_a_log = column.level_count == len(column.present) and is_sorted(column.present)
        if (is_named and (is_a_log or counts_rows(column))) or (
            _holds_years(column) and counts_rows(column) and column in inputs
        ):
            return [column]
        is_candidate = TIME_WORD.search(column.words) or (
            column in inputs and _holds_years(column) and is_consecutive(column)
        )
        if is_candidate and _drifts(column, inputs):
            return [column]
    return []


def _drifts(column: Column, inputs: list[Column]) -> bool:
    """Whether the other inputs wander along a column as a series does, beyond a plain trend."""
    rows = np.flatnonzero(~np.isnan(column.as_numbers))
    probes = compared([other for other in inputs if other is not column and other.is_numeric])
    if not probes:
        return False
    matrix = scores([each.as_numbers for each in (column, *probes)], rows)
    steps = level_codes(column.as_numbers[rows])
    means, sizes = level_means(steps, residuals(matrix[:, 1:], matrix[:, :1])), np.bincount(steps)
    # The correlation between a row and one from the next step.
    products = (means[1:] * means[:-1]).mean(axis=1)
    correlation = np.average(products, weights=np.minimum(sizes[1:], sizes[:-1]))
    return bool(correlation > max(MIN_DRIFT, 2.5 / np.sqrt(len(sizes) * len(probes))))
