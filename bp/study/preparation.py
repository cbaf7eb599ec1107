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
    """The first split is that of the main runs; any others are folds."""

    table: Table
    source: Source
    splits: tuple[Split, ...]

    def network(self, settings: Settings) -> Network:
        return network_for(self.table.info.schema, self.source, settings)

    def arranged(self, split: Split, settings: Settings) -> tuple[Indices, int]:
        """A split's training rows with those for validation last, and how many those are."""
        held = settings.validation_rows(len(split.train))
        order = validation_last(self.table.labels[split.train], held, settings.seed)
        return split.train[order], held

    @property
    def tested(self) -> Indices:
        return np.sort(np.concatenate([split.test for split in self.splits]))


def prepare(table: Table, source: Source, seed: int) -> Prepared:
    labelled, schema = np.flatnonzero(~np.isnan(table.labels[:, 0])), table.info.schema
    values, labels = table.values[labelled], table.labels[labelled, 0]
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
    return Prepared(table, source, tuple(splits))


def _records(values: Floats, strata: Floats, source: Source) -> tuple[Indices, Indices]:
    """Each record's first row, and each row's record. No row is then tested on its own copy."""
    rows = np.ascontiguousarray(values + 0.0).view(f"V{values.itemsize * values.shape[1]}").ravel()
    _, firsts, inverse = np.unique(rows, return_index=True, return_inverse=True)
    levels = [len(np.unique(column)) for column in values.T]
    are_copies = max(levels) > MANY_VALUES or math.prod(levels) > MANY_TIMES * len(firsts)
    sizes = np.unique(strata[firsts], return_counts=True)[1]
    can_split = {
        "folds": sizes.max() >= source.folds,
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
        options = {"train_size": source.train_rows, "stratify": strata, "random_state": random}
        return [model_selection.train_test_split(records, **options)[1]]
    folds = model_selection.StratifiedKFold(source.folds, shuffle=True, random_state=random)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        return [records[:0], *(test for _, test in folds.split(records, strata))]
