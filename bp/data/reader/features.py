"""Input columns as numbers: a value, or the index of a category."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from bp.data.reader.column import Column
from bp.data.table import Feature, Note

MAX_CATEGORIES = 100


@dataclass(frozen=True)
class Values:
    """Rows × features. `missing` counts each row's empty cells, and not unknown categories."""

    matrix: NDArray[np.float64]
    missing: NDArray[np.int64]
    notes: list[Note]


def describe(column: Column, *, categorical: bool) -> Feature:
    if column.is_numeric and not categorical:
        return Feature(column.name, column.position)
    commonest = dict(Counter(column.categories).most_common(MAX_CATEGORIES))
    categories = tuple(text for text in column.categories if text in commonest)
    return Feature(column.name, column.position, categories)


def read_values(
    columns: list[Column], features: tuple[Feature, ...], *, training: bool, pixels: bool
) -> Values:
    """`training` says that the features were made from these columns, not from another file."""
    advice = ", or use ignore=[..] or categorical=[..]" if training else " or leave the cell empty"
    matrix = np.empty((len(columns[0].rows), len(columns)))
    missing = np.zeros(len(matrix), np.int64)
    notes = []
    for index, (column, feature) in enumerate(zip(columns, features, strict=True)):
        if feature.categories:
            values = column.codes(feature.categories, loosely=not training)
            if (unknown := column.unmatched(values)).any():
                kind = "rare_categories" if training else "unseen_categories"
                notes.append(column.note(kind, int(unknown.argmax()), count=int(unknown.sum())))
            notes += column.merged_spellings() if training else []
            missing -= unknown
        else:
            values = column.numbers(advice)
            # Near the edge of an image, a rare dark pixel among blank ones is normal.
            notes += [] if pixels else column.wild_values()
        matrix[:, index] = values
        missing += np.isnan(values)
    return Values(matrix, missing, notes)
