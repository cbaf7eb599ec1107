"""Splits a table's rows, and fits an encoder on each split's training rows."""

import math
import warnings

import msgspec
import numpy as np

from bp.data.encoding import Encoder
from bp.data.sources import Source, network_for
from bp.data.table import Table
from bp.engine.examples import validation_last
from bp.engine.network import Floats, Indices, Network
from bp.settings import Settings

# Equal rows are copies of one record, and no coincidence, if a column has this many values, or if
# the columns allow this many times more combinations than occur.
MANY_VALUES, MANY_TIMES = 20, 10


class Split(msgspec.Struct, frozen=True):
    """Indices into the table's rows."""

    train: Indices
    test: Indices
    encoder: Encoder


class Prepared(msgspec.Struct, frozen=True):
    """A table with its splits. The first is the main runs'; the others are folds or draws."""

    table: Table
    source: Source
    splits: tuple[Split, ...]
    #: A number for each row, shared by rows that are held out together.
    clusters: Indices

    def network(self, settings: Settings) -> Network:
        return network_for(self.table.reading.schema, self.source, settings)

    def arranged(self, split: Split, settings: Settings) -> tuple[Indices, int]:
        """A split's training rows with those for validation last, and how many those are."""
        held = settings.validation_rows(len(split.train))
        order = validation_last(self.table.labels[split.train, None], held, settings.seed)
        return split.train[order], held

    @property
    def tested(self) -> Indices:
        """The held-out rows of one split after another. Several draws can test the same row."""
        return np.concatenate([split.test for split in self.splits])


def prepare(table: Table, source: Source, seed: int) -> Prepared:
    labelled, schema = np.flatnonzero(~np.isnan(table.labels)), table.reading.schema
    values, labels = table.values[labelled], table.labels[labelled]
    strata = labels if schema.classes else np.zeros(len(labels))
    records, record_of = _records(values, strata, source)
    tests = [np.isin(record_of, test) for test in _tested_records(strata[records], source, seed)]
    splits = (
        Split(
            labelled[~test],
            labelled[test],
            Encoder.fitted(schema, values[~test], labels[~test], source.scale),
        )
        for test in tests
    )
    clusters = np.zeros(len(table.labels), np.int64)
    clusters[labelled] = record_of
    return Prepared(table, source, tuple(splits), clusters)


def _records(values: Floats, strata: Floats, source: Source) -> tuple[Indices, Indices]:
    """Each record's first row, and each row's record. No row is then tested on its own copy."""
    rows = np.ascontiguousarray(values + 0.0).view(f"V{values.itemsize * values.shape[1]}").ravel()
    _, firsts, inverse = np.unique(rows, return_index=True, return_inverse=True)
    levels = [len(np.unique(column)) for column in values.T]
    are_copies = max(levels) > MANY_VALUES or math.prod(levels) > MANY_TIMES * len(firsts)
    sizes = np.unique(strata[firsts], return_counts=True)[1]
    can_split = {
        "folds": sizes.max() >= (source.folds or 0),
        "holdout": sizes.min() > 1 and len(firsts) - len(sizes) >= (source.train_rows or 0),
    }.get(source.protocol, True)
    if not (are_copies and can_split):
        return np.arange(len(values)), np.arange(len(values))
    return np.sort(firsts), firsts.argsort().argsort()[inverse]


def _tested_records(strata: Floats, source: Source, seed: int) -> list[Indices]:
    """For each split, the records that it holds out."""
    records, random = np.arange(len(strata)), np.random.RandomState(np.random.PCG64(seed))
    if source.protocol in ("none", "leave_one_out"):
        return [records[:0], *(records[:, None] if source.protocol == "leave_one_out" else ())]

    from sklearn import model_selection  # slow to import, and tiny tables do without

    if source.protocol == "holdout":
        draws = model_selection.StratifiedShuffleSplit(
            source.folds, train_size=source.train_rows, random_state=random
        )
        return [test for _, test in draws.split(records, strata)]
    folds = model_selection.StratifiedKFold(source.folds, shuffle=True, random_state=random)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        return [records[:0], *(test for _, test in folds.split(records, strata))]
