"""What each column other than the target is for: an input, the subject, the time, or nothing."""

from dataclasses import dataclass

import numpy as np

from bp.data.reader.association import is_sorted, level_codes
from bp.data.reader.column import Column
from bp.data.reader.counters import ask_if_predictive, is_counter
from bp.data.reader.labels import Labels
from bp.data.reader.screening import Reason, evident_reason, leading_reason
from bp.data.reader.selection import Selection
from bp.data.reader.subjects import find_subjects
from bp.data.reader.timeline import (
    Timeline,
    ask_about_series,
    find_numeric_dates,
    find_timeline,
    named_timeline,
)
from bp.data.table import ReadOptions
from bp.errors import InputError


@dataclass(frozen=True)
class Roles:
    inputs: list[Column]
    dropped: dict[Column, Reason]
    group: Column | None
    timeline: Timeline | None


def assign_roles(
    columns: list[Column],
    labels: Labels,
    selection: Selection,
    options: ReadOptions,
    *,
    header: bool,
) -> Roles:
    """A column in ignore= or keep= can still be the subject or the time: that keeps scores real."""
    reasons = {column: reason for column in columns if (reason := evident_reason(column))}

    def inputs() -> list[Column]:
        left_out = (reasons.keys() | selection.ignore) - selection.keep
        return [column for column in columns if column not in left_out]

    # A sequence that is the only input is the x of a curve, not a row number.
    if len(inputs()) > 1 or header:
        first = columns[0]
        if reason := leading_reason(first, header=header, regression=not labels.classes):
            reasons.setdefault(first, reason)
    if selection.group:
        reasons.setdefault(selection.group, "subject")

    timeline = None
    if selection.time:
        reasons.setdefault(selection.time, "time")
    if selection.time or options.time is None:
        reasons |= dict.fromkeys(find_numeric_dates(inputs(), selection), "date")
        timeline = _choose_timeline(columns, inputs(), reasons, selection, options)
    if timeline:
        reasons.setdefault(timeline.columns[0], "time")

    counters = [c for c in inputs() if c not in selection.keep and is_counter(c, labels)]
    if len(counters) == len(inputs()):
        counters = []
    reasons |= dict.fromkeys(counters, "row_number")

    group = selection.group
    if options.group is None:
        group = _choose_group(columns, inputs(), reasons, labels)
    if group:
        if group.level_count < 2:
            raise InputError(f"group= needs two subjects or more, and {group.name!r} has fewer")
        for column in inputs():
            if _names_the_same_subjects(column, group):
                reasons[column] = "subject"
        reasons.setdefault(group, "subject")

    for counter in counters:
        if not (timeline and _same_order(counter, timeline)):
            ask_if_predictive(counter, inputs(), labels, group, selection)

    if options.time is None and not (timeline or group):
        ask_about_series(inputs(), selection)

    reasons |= dict.fromkeys(selection.ignore, "ignored")
    if not inputs():
        raise InputError(
            f"no features are left: every column but the target is dropped ({columns[0].name!r} "
            f"as {reasons[columns[0]]}); keep=[..] keeps a column, and target= names the target"
        )
    dropped = {c: reasons[c] for c in columns if c in reasons and c not in selection.keep}
    return Roles(inputs(), dropped, group, timeline)


def _choose_timeline(
    columns: list[Column],
    inputs: list[Column],
    reasons: dict[Column, Reason],
    selection: Selection,
    options: ReadOptions,
) -> Timeline | None:
    others = [column for column in columns if column is not selection.group]
    if selection.time:
        return named_timeline(selection.time, others, options.date_order)
    dates = [column for column in others if reasons.get(column) == "date"]
    dates = [column for column in dates if column not in selection.ignore] or dates
    return find_timeline(dates, others, inputs, options.date_order)


def _choose_group(
    columns: list[Column], inputs: list[Column], reasons: dict[Column, Reason], labels: Labels
) -> Column | None:
    identifiers = [c for c in columns if reasons.get(c) in ("identifier", "free_text")]
    # Taking the only input for the subject would leave nothing to learn from.
    candidates = [c for c in columns if (c not in reasons or c in identifiers) and [c] != inputs]
    return find_subjects(candidates, inputs, identifiers, labels)


def _names_the_same_subjects(column: Column, group: Column) -> bool:
    """Whether a column of words, such as a name beside a number, has a value for each subject."""
    if column.is_numeric or column.level_count != group.level_count:
        return False
    pairs = level_codes(column.as_numbers) * len(column.rows) + level_codes(group.as_numbers)
    return len(np.unique(pairs)) == group.level_count


def _same_order(counter: Column, timeline: Timeline) -> bool:
    return is_sorted(timeline.times[np.argsort(counter.as_numbers)])
