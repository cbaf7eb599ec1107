"""How alike the rows are that share a level of some column: the intraclass correlation (ICC)."""

from dataclasses import dataclass

import numpy as np

from bp.data.reader.association import Codes, Floats, level_codes, level_means, standardised

# Neighbouring subject numbers differ as much as any two. Along a trend they differ far less.
MIN_ROUGHNESS = 0.4


@dataclass(frozen=True)
class Likeness:
    """An intraclass correlation, and the chance of so high a value if the levels meant nothing."""

    icc: float = 0.0
    p_value: float = 1.0


def likeness(codes: Codes, matrix: Floats, *, ordered: bool, skip: int) -> Likeness:
    """The ICC from a one-way analysis of variance, pooled over all but the `skip` best columns.

    Where the levels are `ordered` numbers, each is compared only with the next. A smooth trend,
    as with age, then adds little.
    """
    from scipy.special import fdtrc  # slow to import, and most tables have no candidate

    matrix = standardised(matrix)
    matrix = matrix[:, matrix.any(axis=0)]
    if matrix.shape[1] <= skip:
        return Likeness()
    sizes, means = np.bincount(codes), level_means(codes, matrix)
    rows, levels = len(codes), len(sizes)
    sums_of_squares = sizes @ means**2
    counted = np.argsort(sums_of_squares)[: matrix.shape[1] - skip]
    explained = sums_of_squares[counted].mean()
    within = max((rows - explained) / (rows - levels), 1e-12)
    between = explained / (levels - 1)
    level_variance = (between - within) * (levels - 1) / (rows - sizes @ sizes / rows)
    between_freedom = float(levels - 1)
    if ordered:
        weights = 1 / (1 / sizes[1:] + 1 / sizes[:-1])
        between = (weights @ np.diff(means[:, counted], axis=0) ** 2).mean() / (levels - 1)
        local_variance = (between - within) / (2 * weights.mean())
        if local_variance < MIN_ROUGHNESS * level_variance:
            return Likeness()
        # Successive differences overlap, so they carry two thirds of the degrees of freedom.
        level_variance, between_freedom = local_variance, between_freedom * 2 / 3
    if level_variance <= 0:
        return Likeness()
    # Correlated columns repeat each other, and count as fewer independent ones.
    correlations = np.einsum("ri,rj->ij", matrix, matrix)[np.ix_(counted, counted)] / rows
    independent = len(counted) ** 2 / np.square(correlations).sum()
    p_value = fdtrc(independent * between_freedom, independent * (rows - levels), between / within)
    return Likeness(float(level_variance / (level_variance + within)), float(p_value))


def has_one_label_each(codes: Codes, labels: Floats) -> bool:
    own = np.zeros(codes.max() + 1)
    own[codes] = labels
    return bool((own[codes] == labels).all())


def chance_of_one_label_each(codes: Codes, labels: Floats) -> float:
    """The least p-value that these labels allow. The F test overlooks it when a class is rare."""
    shares, repeats = np.unique(np.bincount(level_codes(labels)) / len(labels), return_counts=True)
    sizes, counts = np.unique(np.bincount(codes), return_counts=True)
    return float(np.prod((shares ** sizes[:, None] @ repeats) ** counts))
