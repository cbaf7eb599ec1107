"""Splits a table's rows, and fits an encoder on each split's training rows."""

import msgspec
import numpy as np

from bp.arrays import Floats, Indices, Mask
from bp.data.encoding import Encoder
from bp.data.sources import Source
from bp.data.splits import inner_folds, outer_splits, validation_rows
from bp.data.table import Table
from bp.engine.initialisation import design
from bp.engine.settings import Settings
from bp.nn.network import Network


class Split(msgspec.Struct, frozen=True):
    """The table's rows to train and to test on, and the encoder fitted on the former."""

    train: Indices
    test: Indices
    encoder: Encoder


class Prepared(msgspec.Struct, frozen=True):
    """A table with its splits. The first is the main runs'; the others are folds or draws."""

    table: Table
    source: Source
    splits: tuple[Split, ...]

    def network(self, settings: Settings) -> Network:
        return design(settings, *self.table.info.schema.shape(settings.output), self.source.image)

    def validation(self, split: Split, settings: Settings) -> Mask:
        """Which of a split's training rows judge early stopping and the trials of `eta=auto`."""
        levels, clusters, times = self._structure(split)
        return validation_rows(levels, settings.validation_share, settings.seed, clusters, times)

    def inner_folds(self, split: Split, seed: int) -> Indices:
        levels, clusters, times = self._structure(split)
        return inner_folds(levels, seed, clusters, times)

    def _structure(self, split: Split) -> tuple[Floats, Indices, Floats | None]:
        """The training rows' labels, clusters and times, which every inner split respects."""
        table, rows = self.table, split.train
        times = None if table.times is None else table.times[rows]
        return table.labels[rows, 0], table.clusters[rows], times

    def learned(self, split: Split, settings: Settings) -> Indices:
        """The rows that a split's networks learn from."""
        return split.train[~self.validation(split, settings)] if settings.validates else split.train

    @property
    def tested(self) -> Indices:
        """The held-out rows of one split after another. Several draws can test the same row."""
        return np.concatenate([split.test for split in self.splits])


def prepare(table: Table, source: Source, seed: int) -> Prepared:
    schema, values, labels = table.info.schema, table.values, table.labels
    splits = (
        Split(train, test, Encoder.fitted(schema, values[train], labels[train], source.scale))
        for train, test in outer_splits(table, source, seed)
    )
    return Prepared(table, source, tuple(splits))
