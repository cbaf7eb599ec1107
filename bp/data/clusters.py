"""Clusters: rows that must be held out together, because one would give the others away."""

import math

import numpy as np

from bp.arrays import Floats, Indices

# A grid of inputs is coarse if it has at most this many points for each one that occurs.
COARSE = 10
# A point is common if it has more rows than this, and more than this share of all rows.
COMMON_ROWS, COMMON_SHARE = 10, 0.04


def find_clusters(values: Floats, subjects: Indices | None) -> Indices:
    """A number for each row. It is shared by a subject's rows, and by the copies of a row."""
    copies = _copies(values)
    if subjects is None:
        return in_order_of_appearance(copies)

    from scipy import sparse  # slow to import, and most tables have no subjects

    rows = len(values)
    links = sparse.coo_array((np.ones(rows), (subjects, rows + copies)), shape=(2 * rows, 2 * rows))
    joined = sparse.csgraph.connected_components(links, directed=False)[1][subjects]
    # Equal rows that join most subjects into one are coincidences rather than copies.
    return in_order_of_appearance(joined if np.bincount(joined).max() <= rows / 2 else subjects)


def in_order_of_appearance(codes: Indices) -> Indices:
    """The same clusters, numbered from 0 in the order of their first rows."""
    _, firsts, inverse = np.unique(codes, return_index=True, return_inverse=True)
    return np.asarray(firsts.argsort().argsort()[inverse])


def is_coarse(values: Floats, points: int) -> bool:
    """Whether the inputs allow so few combinations that equal rows are to be expected."""
    combinations = math.prod(len(np.unique(column)) for column in values.T)
    return len(values) > 2 * points and combinations <= COARSE * points


def _copies(values: Floats) -> Indices:
    """For each row, the first row with the same inputs.

    The common points of a coarse grid, such as sex × ticket class, are exempt. Their rows are
    equal by chance, and a model could not be tested on a point that it has never seen.
    """
    rows = np.ascontiguousarray(values + 0.0).view(f"V{values.itemsize * values.shape[1]}").ravel()
    _, firsts, point, counts = np.unique(rows, True, True, True)
    # If the whole table was copied n times, every count is a multiple of n.
    originals = counts // np.gcd.reduce(counts)
    common = originals > max(COMMON_ROWS, COMMON_SHARE * originals.sum())
    if common.any() and is_coarse(values, len(firsts)):
        return np.where(common[point], np.arange(len(values)), firsts[point])
    return firsts[point]
