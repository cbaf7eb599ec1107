"""Splits a table's rows, and fits an encoder on each split's training rows."""

import warnings

import msgspec
import numpy as np
from numpy.typing import NDArray

from bp.data.encoding import Encoder
from bp.data.sources import Source, network_for
from bp.data.table import Table
from bp.engine.examples import validation_last
from bp.engine.network import Floats, Indices, Network
from bp.settings import Settings

# Equal rows are copies of one record, not chance, if some column takes more values than this.
MANY_VALUES = 20

Mask = NDArray[np.bool_]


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
        return network_for(self.table.reading.schema, self.source, settings)

    def arranged(self, split: Split, settings: Settings) -> tuple[Indices, int]:
        """A split's training rows with those for validation last, and how many those are."""
        held = settings.validation_rows(len(split.train))
        order = validation_last(self.table.labels[split.train, None], held, settings.seed)
        return split.train[order], held

    @property
    def tested(self) -> Indices:
        return np.sort(np.concatenate([split.test for split in self.splits]))


def prepare(table: Table, source: Source, seed: int) -> Prepared:
    labelled = np.flatnonzero(~np.isnan(table.labels))
    values, labels = table.values[labelled], table.labels[labelled]
    strata = labels if table.reading.schema.classes else np.zeros(len(labels))
    tests = [np.zeros(len(labelled), bool)]
    if source.protocol == "leave_one_out":
        tests += list(np.eye(len(labelled), dtype=bool))
    elif source.protocol == "folds":
        tests += _folds(values, strata, source.folds, seed)
    elif source.protocol == "holdout":
        tests = [_holdout(strata, source.train_rows or 0, seed)]
    schema = table.reading.schema
    splits = (
        Split(
            labelled[~test],
            labelled[test],
            Encoder.fitted(schema, values[~test], labels[~test], source.scale),
        )
        for test in tests
    )
    return Prepared(table, source, tuple(splits))


def _random_state(seed: int) -> np.random.RandomState:
    return np.random.RandomState(np.random.PCG64(seed))


def _folds(values: Floats, strata: Floats, folds: int, seed: int) -> list[Mask]:
    """Stratified folds. Copies of a record share a fold, so that none is tested on its twin."""
    from sklearn.model_selection import StratifiedKFold  # slow to import; tiny tables do without

    records = record_of = np.arange(len(values))
    if any(len(np.unique(column)) > MANY_VALUES for column in values.T):
        rows = np.ascontiguousarray(values).view(f"V{values.itemsize * values.shape[1]}").ravel()
        _, firsts, inverse = np.unique(rows, return_index=True, return_inverse=True)
        if np.unique(strata[firsts], return_counts=True)[1].max() >= folds:
            records, record_of = firsts, inverse
    splitter = StratifiedKFold(folds, shuffle=True, random_state=_random_state(seed))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        return [np.isin(record_of, test) for _, test in splitter.split(records, strata[records])]


def _holdout(strata: Floats, train_rows: int, seed: int) -> Mask:
    from sklearn.model_selection import train_test_split

    rows = np.arange(len(strata))
    _, test = train_test_split(
        rows, train_size=train_rows, stratify=strata, random_state=_random_state(seed)
    )
    return np.isin(rows, test)
