"""Which rows are held out: for testing, and within the training rows for validation.

No split parts a cluster. In a table with a time, held-out rows are the later ones.
"""

import warnings
from collections.abc import Iterator

import numpy as np

from bp.arrays import Floats, Indices, Mask
from bp.data.clusters import in_order_of_appearance, is_coarse
from bp.data.sources import Source
from bp.data.table import Table
from bp.errors import InputError

# Neighbours in time are alike, so a table with a time counts as only this many pieces of evidence.
PERIODS = 5
INNER_FOLDS = 5


def outer_splits(table: Table, source: Source, seed: int) -> list[tuple[Indices, Indices]]:
    """Training and test rows. The first split's networks are the ones that are shown and saved."""
    rows = table.training_rows
    if source.protocol == "test":
        return [(rows[~copied_in_test_file(table)], table.test_rows)]
    whole = [(rows, rows[:0])] * (source.protocol != "holdout")
    if source.protocol == "none":
        return whole
    if table.times is not None:
        rows = rows[~np.isnan(table.times[rows])]
        masks = _forward(in_order_of_appearance(table.clusters[rows]), table.times[rows], source)
    else:
        strata = table.labels[rows, 0] * bool(table.info.schema.classes)
        masks = _at_random(in_order_of_appearance(table.clusters[rows]), strata, source, seed)
    splits = [(rows[train], rows[test]) for train, test in masks if train.sum() > 1 and test.any()]
    if not splits:
        raise InputError(
            "too few rows can be held out; give protocol=none, time=none or group=none"
        )
    return whole + splits


def copied_in_test_file(table: Table) -> Mask:
    """Which training rows stand in the test file too, and so must not be learnt from."""
    copied = np.isin(table.clusters[table.training_rows], table.clusters[table.test_rows])
    return copied & (copied.any() and not is_coarse(table.values, int(table.clusters.max()) + 1))


def _at_random(
    clusters: Indices, strata: Floats, source: Source, seed: int
) -> Iterator[tuple[Mask, Mask]]:
    """scikit-learn splits the clusters, each standing for the class of its first row."""
    strata = strata[np.unique(clusters, return_index=True)[1]]
    if source.protocol == "leave_one_out":
        yield from ((clusters != each, clusters == each) for each in range(len(strata)))
        return

    from sklearn import model_selection  # slow to import, and tiny tables do without

    random, sizes = np.random.RandomState(np.random.PCG64(seed)), np.unique_counts(strata).counts
    if source.train_rows:
        size = min(max(1, round(source.train_rows * len(strata) / len(clusters))), len(strata) - 1)
        stratify = sizes.min() > 1 and len(sizes) <= min(size, len(strata) - size)
        splitter = model_selection.StratifiedShuffleSplit(
            source.folds, train_size=size, random_state=random
        )
    else:
        stratify = sizes.max() >= source.folds
        splitter = model_selection.StratifiedKFold(source.folds, shuffle=True, random_state=random)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        tests = [np.isin(clusters, test) for _, test in splitter.split(strata, strata * stratify)]
    yield from ((~test, test) for test in tests)


def _forward(clusters: Indices, times: Floats, source: Source) -> Iterator[tuple[Mask, Mask]]:
    """Each fold learns from the rows before some moment, and is tested on rows from then on.

    Clusters are dealt out to the folds in the order in which they end. So a subject that is
    followed all along is tested in one fold, and learnt from only in the others.
    """
    from sklearn.model_selection import TimeSeriesSplit

    moments, rank = np.sort(times), _rank_in_time(clusters, times)
    if source.train_rows:
        start = moments[min(source.train_rows, len(moments) - 1)]
        folds = [(start, np.unique(rank[times >= start]))]
    else:
        splitter, ranks = TimeSeriesSplit(source.folds), np.unique(rank)
        starts = [moments[later[0]] for _, later in splitter.split(moments)]
        folds = list(zip(starts, (later for _, later in splitter.split(ranks)), strict=True))
    for start, tested in folds:
        test = np.isin(rank, tested) & (times >= start)
        yield (times < start) & ~np.isin(rank, rank[test]), test


def _rank_in_time(clusters: Indices, times: Floats) -> Indices:
    """For each row, its cluster's place when clusters are sorted by their last moment."""
    ends = np.full(clusters.max() + 1, -np.inf)
    np.fmax.at(ends, clusters, times)
    return np.asarray(ends.argsort(kind="stable").argsort()[clusters])


def units_of_evidence(table: Table, rows: Indices) -> Indices:
    """A number for each of the tested `rows`. Only rows with different numbers are independent."""
    clusters = in_order_of_appearance(table.clusters[rows])
    if table.times is None:
        return clusters
    return _rank_in_time(clusters, table.times[rows]) * PERIODS // (int(clusters.max()) + 1)


def validation_rows(
    levels: Floats,
    fraction: float,
    seed: int,
    clusters: Indices | None = None,
    times: Floats | None = None,
) -> Mask:
    """About `fraction` of the rows: the latest, or else random ones spread evenly over `levels`."""
    clusters = np.arange(len(levels)) if clusters is None else in_order_of_appearance(clusters)
    count = int(clusters.max()) + 1
    wanted = min(max(1, round(count * fraction)), count - 1)
    if times is not None:
        return _rank_in_time(clusters, times) >= count - wanted
    ranked = _by_level(levels, clusters, seed)
    return np.isin(clusters, ranked[(2 * np.arange(wanted) + 1) * count // max(1, 2 * wanted)])


def inner_folds(
    levels: Floats, seed: int, clusters: Indices | None = None, times: Floats | None = None
) -> Indices:
    """A fold for each row. With a time, the latest rows are the only one, and the rest get −1."""
    if times is not None:
        return validation_rows(levels, 1 / INNER_FOLDS, seed, clusters, times) - np.int64(1)
    clusters = np.arange(len(levels)) if clusters is None else in_order_of_appearance(clusters)
    return np.asarray(_by_level(levels, clusters, seed).argsort()[clusters] % INNER_FOLDS)


def _by_level(levels: Floats, clusters: Indices, seed: int) -> Indices:
    """The clusters sorted by their first row's class or value, with ties in random order."""
    levels = levels[np.unique(clusters, return_index=True)[1]]
    shuffled = np.random.default_rng(seed).permutation(len(levels))
    return shuffled[levels[shuffled].argsort(kind="stable")]
