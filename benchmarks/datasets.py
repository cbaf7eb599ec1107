"""The rows that the benchmarks train on."""

from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from bp.arrays import Floats
from bp.data.builtin import builtin_table
from bp.data.encoding import Encoder
from bp.data.sources import Scale, Source, coded, load
from bp.data.table import Table
from bp.engine.examples import class_targets
from bp.home import HOME


class Dataset(NamedTuple):
    """Two classes have one column of targets, and more have one column each."""

    inputs: Floats
    targets: Floats

    @property
    def rows(self) -> int:
        return len(self.inputs)

    @property
    def labels(self) -> Floats:
        """The classes' numbers, as estimators take them."""
        columns = self.targets.shape[1]
        return self.targets[:, 0] if columns == 1 else self.targets @ np.arange(columns)

    def head(self, rows: int) -> "Dataset":
        return Dataset(self.inputs[:rows], self.targets[:rows])


def watermelon() -> Dataset:
    """17 rows of 8 inputs, with the categories coded as 1, 2, 3."""
    config = HOME / "conf" / "dataset" / "watermelon_coded.yaml"
    source = msgspec.yaml.decode(config.read_bytes(), type=Source)
    return _encoded(coded(load(source, HOME / str(source.file)), source.codes), source.scale)


def digits() -> Dataset:
    """1,797 rows of 64 pixels from 0 to 1, in ten classes."""
    return _encoded(builtin_table("digits"), "shared")


def synthetic(rows: int, columns: int, classes: int) -> Dataset:
    """Normal inputs, labelled by a random linear rule."""
    random = np.random.default_rng(0)
    inputs = random.standard_normal((rows, columns))
    labels = (inputs @ random.standard_normal((columns, classes))).argmax(axis=1)
    return _labelled(inputs, labels, classes)


def _encoded(table: Table, scale: Scale) -> Dataset:
    schema = table.info.schema
    encoder = Encoder.fitted(schema, table.values, table.labels, scale)
    return _labelled(encoder.inputs(table.values), table.labels[:, 0], len(schema.classes))


def _labelled(inputs: Floats, labels: NDArray[Any], classes: int) -> Dataset:
    return Dataset(inputs, class_targets(labels, outputs=classes if classes > 2 else 1))
