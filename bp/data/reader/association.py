"""Measures of how columns vary together. They work on ranks, so a wild value cannot sway them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from bp.data.reader.column import Column

Floats = NDArray[np.float64]
Codes = NDArray[np.int64]

MAX_COMPARED = 24
ROUNDING_ERROR = 1e-9


def compared(columns: Sequence[Column]) -> list[Column]:
    """A few of the columns that vary, spread over the table, so that a wide table stays quick."""
    varying = [column for column in columns if column.level_count > 1]
    return varying[:: 1 + (len(varying) - 1) // MAX_COMPARED] if varying else []


def scores(columns: Sequence[Floats], rows: NDArray[np.int64]) -> Floats:
    """Rows × columns of ranks, with mean 0 and variance 1. A missing value scores 0."""
    matrix = np.zeros((len(rows), len(columns)), order="F")
    for ranks, column in zip(matrix.T, columns, strict=True):
        values = column[rows]
        known = ~np.isnan(values)
        _, codes, counts = np.unique(values[known], return_inverse=True, return_counts=True)
        ranks[known] = (counts.cumsum() - counts / 2 - known.sum() / 2)[codes]
    return standardised(matrix)


def standardised(matrix: Floats) -> Floats:
    """Each column with mean 0 and variance 1, or all zeros if it is constant."""
    if not len(matrix):
        return matrix
    spread = matrix.std(axis=0)
    result: Floats = (matrix - matrix.mean(axis=0)) / np.where(
        spread > ROUNDING_ERROR, spread, np.inf
    )
    return result


def level_codes(values: Floats | Codes) -> Codes:
    """Number the different values from 0, in rising order."""
    return np.unique(values, return_inverse=True)[1]


def level_means(codes: Codes, matrix: Floats) -> Floats:
    """Levels × columns of means."""
    sizes = np.bincount(codes)
    sums = np.array([np.bincount(codes, column) for column in matrix.T]).reshape(-1, len(sizes))
    means: Floats = (sums / sizes).T
    return means


def explained_share(codes: Codes, matrix: Floats) -> float:
    """The share of the matrix's variance that lies between the levels: the adjusted R²."""
    rows, levels = len(codes), int(codes.max()) + 1
    total = matrix.var(axis=0).sum() * rows
    if rows <= levels or total < ROUNDING_ERROR:
        return 0.0
    within = np.square(matrix - level_means(codes, matrix)[codes]).sum()
    return float(1 - within / (rows - levels) / (total / (rows - 1)))


def residuals(matrix: Floats, causes: Floats) -> Floats:
    """What a linear fit on `causes` leaves of each column, standardised."""
    return standardised(matrix - causes @ np.linalg.lstsq(causes, matrix)[0])


def serial_correlation(matrix: Floats) -> Floats:
    """For each standardised column, the correlation between a row and the next."""
    correlation: Floats = (matrix[1:] * matrix[:-1]).mean(axis=0)
    return correlation


def is_sorted(values: Floats) -> bool:
    """Whether the values never fall, or never rise. Missing ones are passed over."""
    values = values[~np.isnan(values)]
    return bool((values[1:] >= values[:-1]).all() or (values[1:] <= values[:-1]).all())
