"""A table as numbers, and the account of how it was read."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from bp.arrays import Indices, Mask
from bp.data.clusters import find_clusters
from bp.engine.settings import output_count
from bp.errors import InputError
from bp.validation import Count, expected

MAX_FILE_BYTES = 500_000_000
MAX_TRUTH_TABLE_INPUTS = 6

#: The value of `group=` or `time=` that turns detection off.
OFF = "none"

Task = Literal["classification", "regression"]
DateOrder = Literal["dmy", "mdy", "ymd"]
Image = Annotated[tuple[Count, Count] | None, expected("a height and a width, such as [28,28]")]


class ReadOptions(msgspec.Struct, frozen=True, kw_only=True):
    """The user's overrides of what the reader would guess. Columns are names or count from 1."""

    target: tuple[str, ...] = ()
    header: bool | None = None
    task: Task | None = None
    ignore: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    group: str | None = None
    time: str | None = None
    date_order: DateOrder | None = None
    sheet: str | None = None
    encoding: str | None = None
    transpose: bool = False
    #: The height and width, if the inputs are the pixels of a grey image, line by line.
    image: Image = None

    @property
    def read_options(self) -> "ReadOptions":
        """These fields alone, without those of a subclass."""
        return ReadOptions(**{key: getattr(self, key) for key in ReadOptions.__struct_fields__})


class Feature(msgspec.Struct, frozen=True):
    """An input column. `position` counts the file's columns from 0; numbers have no categories."""

    name: str
    position: int
    categories: tuple[str, ...] = ()
    #: A number for each category, where they enter as one input rather than one each.
    codes: tuple[float, ...] = ()

    @property
    def inputs(self) -> tuple[str, ...]:
        """The names of the network inputs that the column becomes."""
        if self.codes or not self.categories:
            return (self.name,)
        return tuple(f"{self.name}={category}" for category in self.categories)


class Note(msgspec.Struct, frozen=True):
    """Something to tell the user. The message catalogue has the wording for each `kind`."""

    kind: str
    fields: dict[str, str | int] = {}


class Schema(msgspec.Struct, frozen=True, kw_only=True):
    """What a model must know to read further rows. A regression has no classes."""

    features: tuple[Feature, ...]
    targets: tuple[str, ...]
    target_positions: tuple[int, ...]
    classes: tuple[str, ...] = ()
    header: bool = True
    columns: int
    #: Columns that are no inputs but tell the rows apart. Predictions repeat them.
    identifiers: tuple[Feature, ...] = ()
    image: tuple[int, int] | None = None

    @property
    def task(self) -> Task:
        return "classification" if self.classes else "regression"

    @property
    def inputs(self) -> list[str]:
        return [name for feature in self.features for name in feature.inputs]

    def check_image(self) -> None:
        if self.image and self.image[0] * self.image[1] != len(self.inputs):
            height, width = self.image
            raise InputError(
                f"image=[{height},{width}] does not match the {len(self.inputs):,} inputs; "
                "every input must be one pixel, so leave other columns out with ignore=[..]"
            )

    def shape(self, unit: str) -> tuple[int, int]:
        """How many inputs and outputs a network needs, if its outputs are such units."""
        return len(self.inputs), self.outputs(unit)

    def outputs(self, unit: str) -> int:
        return output_count(len(self.classes), unit) if self.classes else len(self.targets)


class TableInfo(msgspec.Struct, frozen=True, kw_only=True):
    """How a table was read.

    `rows`, `class_counts` and `missing` count the labelled rows of the first file, and `test_rows`
    those of the test file. `unlabelled` counts the other rows of both.
    """

    schema: Schema
    rows: int
    class_counts: tuple[int, ...] = ()
    unlabelled: int = 0
    missing: int = 0
    dropped: dict[str, str] = {}
    notes: tuple[Note, ...] = ()
    #: The names of the columns that give `Table.groups` and `Table.times`.
    group: str | None = None
    time: str | None = None
    test_rows: int = 0


@dataclass(frozen=True)
class Table:
    """Rows in file order. Categories and classes are indices; a missing value or label is NaN."""

    info: TableInfo
    values: NDArray[np.float64]
    #: Rows × targets. A row that lacks any target is NaN in every column.
    labels: NDArray[np.float64]
    #: A code for each row's subject. A row without a subject has a code of its own.
    groups: NDArray[np.int64] | None = None
    #: A number that orders the rows in time, or NaN.
    times: NDArray[np.float64] | None = None
    #: Which rows come from the test file. They follow the others.
    in_test: NDArray[np.bool_] | None = None
    #: The cells of the schema's identifiers, by column.
    identifiers: dict[str, list[str]] = field(default_factory=dict)

    @property
    def labelled(self) -> Mask:
        return np.asarray(~np.isnan(self.labels[:, 0]))

    @property
    def training_rows(self) -> Indices:
        """The labelled rows of the first file."""
        return np.flatnonzero(self.labelled & (True if self.in_test is None else ~self.in_test))

    @property
    def test_rows(self) -> Indices:
        """The labelled rows of the test file."""
        return np.flatnonzero(self.labelled & (False if self.in_test is None else self.in_test))

    @cached_property
    def clusters(self) -> Indices:
        """A number for each row, shared by rows that are held out together."""
        return find_clusters(self.values, self.groups)

    @property
    def cluster_count(self) -> int:
        return len(np.unique(self.clusters[self.training_rows]))


def is_truth_table(values: NDArray[np.float64]) -> bool:
    """Whether the rows are all the combinations of a few two-valued inputs, once each."""
    rows, inputs = values.shape
    if inputs > MAX_TRUTH_TABLE_INPUTS or rows != 2**inputs:
        return False
    two_valued = all(len(np.unique(column)) == 2 for column in values.T)
    return two_valued and len(np.unique(values, axis=0)) == rows
