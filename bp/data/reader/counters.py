"""Inputs that count the rows. In a table sorted by its target, a counter gives the target away."""

import numpy as np

from bp.data.reader.association import (
    compared,
    is_sorted,
    residuals,
    scores,
    serial_correlation,
)
from bp.data.reader.column import Column
from bp.data.reader.labels import Labels
from bp.data.reader.questions import argument
from bp.data.reader.screening import MIN_ROWS, counts_in_order, counts_rows
from bp.data.reader.selection import Selection
from bp.errors import InputError

# In fewer rows, a measurement may have all-different neighbouring values by chance.
MIN_SHUFFLED_ROWS = 15
MIN_ROWS_IN_ORDER = 8
# A correlation counts from this many standard errors. In a few rows, a strong one counts anyway.
STANDARD_ERRORS, STRONG_CORRELATION = 2.5, 0.6


def is_counter(column: Column, labels: Labels) -> bool:
    if not (column.is_numeric and column.is_whole):
        return False
    rows = len(column.present)
    if column.level_count < rows or column.has_unit:
        return False
    if counts_in_order(column) and rows >= (MIN_ROWS_IN_ORDER if column.position else MIN_ROWS):
        return True
    if rows < MIN_SHUFFLED_ROWS:
        return False
    # Numbers with wide gaps matter only if they rise through a table that is sorted by its target.
    return counts_rows(column) or (is_sorted(column.present) and _is_sorted_by_label(labels))


def _is_sorted_by_label(labels: Labels) -> bool:
    first = labels.values[labels.rows, 0]
    if labels.classes:
        return int(np.count_nonzero(np.diff(first))) < len(labels.classes)
    return is_sorted(first)


def ask_if_predictive(
    counter: Column,
    inputs: list[Column],
    labels: Labels,
    group: Column | None,
    selection: Selection,
) -> None:
    """A counter that predicts the target may be a real input, such as a dose, so ask."""
    rows = labels.rows[~np.isnan(counter.as_numbers[labels.rows])]
    if group is not None:  # a subject's rows follow each other, and share their label
        rows = rows[np.unique(group.as_numbers[rows], return_index=True, equal_nan=False)[1]]
    rows = rows[np.argsort(counter.as_numbers[rows])]
    if len(rows) < MIN_ROWS:
        return
    outcomes = scores(list(labels.values.T), rows)
    causes = scores([column.as_numbers for column in compared(inputs)], rows)
    if not labels.classes and 4 * causes.shape[1] < len(rows):
        # A weak effect shows only once that of the other inputs is taken out.
        outcomes = np.hstack([outcomes, residuals(outcomes, causes)])
    trend = abs(scores([counter.as_numbers], rows).T @ outcomes).max() / len(rows)
    correlation = max(trend, serial_correlation(outcomes).max())
    if correlation > min(STANDARD_ERRORS / np.sqrt(len(rows)), STRONG_CORRELATION):
        as_time = f", time={argument(counter)} if it is a time" * (selection.time is None)
        raise InputError(
            f"{counter.name!r} numbers the rows, and yet it predicts the target; say "
            f"{selection.ignoring(counter)} if it is a row number{as_time}, "
            f"or {selection.keeping(counter)} if it is a real input"
        )
