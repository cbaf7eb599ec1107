"""Evidence in the data that a table has its target in the first column."""

import re

import numpy as np
from numpy.typing import NDArray

from bp.data.reader.association import Floats, compared, explained_share, level_codes, scores
from bp.data.reader.column import FEW_VALUES, Column
from bp.data.reader.labels import MAX_CLASSES
from bp.data.reader.subjects import MIN_SUBJECTS

MIN_ROWS_TO_COMPARE = 20
MAX_ROWS_TO_COMPARE = 5000
BINS = 5
NUMBERED = re.compile(r"(\D*)\d+")


def leading_target(columns: list[Column], *, last_is_flawed: bool) -> Column | None:
    """The first column, if there is evidence that it is the target."""
    first, *rest = columns
    if len(rest) < 2:
        return None
    stems = [_stem(column) for column in (first, *rest[-2:])]
    # Names such as V1, V2, V3 say no more than no names do.
    is_unnamed = not first.named or (stems[0] is not None and stems[0] == stems[2])
    if not is_unnamed and all(_stem(column) == stems[2] is not None for column in rest):
        return first
    # Under a name of its own, a column with more values is rather a category or a subject.
    if not _holds_classes(first, MAX_CLASSES if is_unnamed else MIN_SUBJECTS - 1):
        return None
    # Among hundreds of pixels, a few at the edge have only two or three values.
    like_classes = [c for c in rest if not c.is_numeric or _holds_classes(c, FEW_VALUES)]
    if len(like_classes) <= len(rest) / 10 and (last_is_flawed or rest[-1] not in like_classes):
        is_likely = is_unnamed or _separates(first, rest)
    else:
        is_likely = (is_unnamed and _stands_apart(first, rest)) or (
            _is_better_predicted(first, rest, last_is_flawed=last_is_flawed)
        )
    return first if is_likely else None


def _stem(column: Column) -> str | None:
    """`pixel` for the name `pixel12`."""
    found = NUMBERED.fullmatch(column.words)
    return found[1] if found else None


def _holds_classes(column: Column, most: int) -> bool:
    """Whether a column has a few values, and the typical one recurs."""
    if column.is_numeric and not (column.is_whole and column.level_count <= 3 * FEW_VALUES):
        return False
    if not 1 < column.level_count <= min(most, len(column.rows) / 2):
        return False
    values = column.as_numbers
    sizes = np.unique(values[~np.isnan(values)], return_counts=True)[1]
    return bool(np.quantile(sizes, 0.5, method="lower") > 1)


def _separates(first: Column, measurements: list[Column]) -> bool:
    """Whether the classes come in blocks of rows, or explain most of some measurement."""
    if np.count_nonzero(first.as_numbers[1:] != first.as_numbers[:-1]) < first.level_count:
        return True
    rows = _sample_rows(first)
    if len(rows) < MIN_ROWS_TO_COMPARE:
        return False
    codes = level_codes(first.as_numbers[rows])
    matrix = scores([column.as_numbers for column in compared(measurements)], rows)
    return any(explained_share(codes, column[:, None]) > 0.5 for column in matrix.T)


def _stands_apart(first: Column, rest: list[Column]) -> bool:
    """Whether the other columns share one scale, as pixels or votes do, and the first does not."""
    *middle, last = rest
    if not all(column.is_numeric == last.is_numeric for column in middle):
        return False

    def scale(columns: list[Column]) -> set[float | str]:
        if columns[0].is_numeric:
            values = np.concatenate([column.present for column in columns])
            return {float(values.min()), float(values.max())}
        return {text for column in columns for text in column.categories}

    shared = scale(middle)
    is_like_the_middle = scale([last]) == shared or (
        last.is_numeric and last.present.max() > FEW_VALUES and scale(rest) == shared
    )
    return len(middle) > 1 and is_like_the_middle and scale([first]) != shared


def _is_better_predicted(first: Column, rest: list[Column], *, last_is_flawed: bool) -> bool:
    """Whether some column predicts the first far better than any predicts the last."""
    rows = _sample_rows(first)
    # With a last column that is no candidate, there is nothing to compare the first with.
    if last_is_flawed or len(rows) < MIN_ROWS_TO_COMPARE:
        return False
    causes = {column: level_codes(_binned(column, rows)) for column in [first, *compared(rest)]}

    def best_share(column: Column) -> float:
        codes = level_codes(_binned(column, rows))
        outcome = np.eye(codes.max() + 1)[codes]
        if column.is_numeric and column.level_count > FEW_VALUES:
            outcome = scores([column.as_numbers], rows)
        shares = (explained_share(own, outcome) for c, own in causes.items() if c is not column)
        return max(shares, default=0)

    if rest[-1].level_count > MAX_CLASSES and not rest[-1].is_numeric:
        return False
    beyond_chance = max(0.25, 12 / len(rows))
    return best_share(first) > max(beyond_chance, 1.5 * best_share(rest[-1]))


def _sample_rows(column: Column) -> NDArray[np.int64]:
    rows = np.flatnonzero(~np.isnan(column.as_numbers))
    return rows[:: 1 + len(rows) // MAX_ROWS_TO_COMPARE]


def _binned(column: Column, rows: NDArray[np.int64]) -> Floats:
    """A measurement as a few levels of equal size. Categories stay as they are."""
    if not column.is_numeric or column.level_count <= FEW_VALUES:
        return column.as_numbers[rows]
    ranks = scores([column.as_numbers], rows)[:, 0]
    return np.digitize(ranks, np.quantile(ranks, np.arange(1, BINS) / BINS)).astype(float)
