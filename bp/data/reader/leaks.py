"""Inputs that are the target in another form, and would make any network look perfect."""

import math

import numpy as np
from numpy.typing import NDArray

from bp.data.reader.association import Floats, level_codes
from bp.data.reader.column import Column
from bp.data.reader.intraclass import has_one_label_each
from bp.data.reader.labels import Labels
from bp.data.reader.questions import listing, quoted
from bp.data.reader.selection import Selection
from bp.errors import InputError

# In fewer rows, a real input may well agree with the target in every row.
MIN_ROWS = 20
MIN_COPIED_VALUES = 10
FALSE_ALARM_RATE = 0.001


def ask_about_leaks(
    inputs: list[Column], targets: list[Column], labels: Labels, selection: Selection
) -> None:
    rows = labels.rows
    suspects = {c: c.as_numbers for c in inputs if c not in selection.keep and c.level_count > 1}
    if len(rows) < MIN_ROWS:
        return
    for target, values in zip(targets, labels.values.T, strict=True):
        together = ""
        if labels.classes:
            leaks, doubt = _recodings(suspects, values, len(labels.classes)), "recoded"
        else:
            # A lone input that rises with the target is the x of a curve.
            leaks = [c for c in suspects if len(inputs) > 1 and _is_monotone_copy(c, values)]
            doubt = "in other units"
        if not leaks and target.level_count == 2:
            leaks = _one_hot_siblings(suspects, targets, target, values)
            doubt = "one-hot encoded"
            if all(column.is_numeric for column in (*leaks, *targets)):
                together = f"{listing('target', [*targets, *leaks])} to predict them all, "
        if leaks:
            raise InputError(
                f"{quoted(leaks)} may be the target {target.name!r} {doubt}, which would give the "
                f"answer away; say {together}{selection.ignoring(*leaks)} to train without, "
                f"or {selection.keeping(*leaks)} for a real input"
            )


def _recodings(suspects: dict[Column, Floats], labels: Floats, classes: int) -> list[Column]:
    """The columns that each class fixes, if together they tell all the classes apart."""
    fixed, signatures = [], []
    for column, values in suspects.items():
        known = ~np.isnan(values + labels)
        if column.level_count > classes or known.sum() < MIN_ROWS:
            continue
        codes = labels[known].astype(np.int64)
        if has_one_label_each(codes, values[known]) and _is_rare(values[known], len(suspects)):
            signature = np.full(classes, np.inf)
            signature[codes] = values[known]
            fixed.append(column)
            signatures.append(signature)
    return fixed if len(set(zip(*signatures, strict=True))) == classes else []


def _is_rare(values: Floats, tries: int) -> bool:
    """Whether shuffled values would hardly ever fall on the same rows as they do."""
    sizes = np.bincount(level_codes(values)).tolist()
    log_orders = math.lgamma(len(values) + 1) - sum(math.lgamma(size + 1) for size in sizes)
    return log_orders > math.log(tries / FALSE_ALARM_RATE)


def _is_monotone_copy(column: Column, labels: Floats) -> bool:
    """Whether a column always rises with the target, or always falls. Rounding may add ties."""
    if not column.is_numeric or column.level_count < MIN_COPIED_VALUES:
        return False
    rows = np.flatnonzero(~np.isnan(column.as_numbers) & ~np.isnan(labels))

    def rises(values: Floats, rows: NDArray[np.int64]) -> bool:
        ordered = values[rows][np.lexsort((values[rows], labels[rows]))]
        return bool((ordered[1:] >= ordered[:-1]).all())

    # The first few rows rule out nearly every column, and sorting them costs nothing.
    return len(rows) >= MIN_ROWS and any(
        rises(values, rows[:MIN_ROWS]) and rises(values, rows)
        for values in (column.as_numbers, -column.as_numbers)
    )


def _one_hot_siblings(
    suspects: dict[Column, Floats], targets: list[Column], target: Column, labels: Floats
) -> list[Column]:
    """The two-valued columns that are on in just the rows where no target or other sibling is."""
    rows = ~np.isnan(labels)

    def is_on(column: Column) -> NDArray[np.bool_]:
        on: NDArray[np.bool_] = column.as_numbers[rows] == np.nanmax(column.as_numbers)
        return on

    taken = np.any([is_on(column) for column in targets if column.level_count == 2], axis=0)
    siblings = []
    two_valued = [column for column in suspects if column.level_count == 2]
    for column in sorted(two_valued, key=lambda column: abs(column.position - target.position)):
        if is_on(column).any() and not (is_on(column) & taken).any():
            siblings.append(column)
            taken |= is_on(column)
    if not taken.all():
        # An encoding that drops its first class leaves rows with none on, so go by the names.
        stem = target.words.rpartition(" ")[0]
        siblings = [c for c in siblings if stem and c.words.rpartition(" ")[0] == stem]
    return sorted(siblings, key=lambda column: column.position)
