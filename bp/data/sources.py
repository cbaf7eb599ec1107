"""A data set as a file in conf/dataset/ describes it, and loading its table."""

import dataclasses
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from bp.data.table import ReadOptions, Table
from bp.errors import InputError
from bp.languages import Text
from bp.validation import WholeNumber, expected

Scale = Literal["auto", "standard", "robust", "shared", "none"]
Protocol = Literal["auto", "none", "leave_one_out", "folds", "holdout", "test"]
Folds = Annotated[Annotated[int, Meta(ge=1, le=20)] | None, expected("a whole number from 1 to 20")]
Builtin = Literal[
    "and",
    "or",
    "not",
    "xor",
    "sine",
    "spirals",
    "rings",
    "two_valleys",
    "one_of_eight",
    "iris",
    "wine",
    "breast_cancer",
    "digits",
    "offset_digits",
    "diabetes",
]


class TableOptions(ReadOptions, frozen=True, kw_only=True):
    """How a table is read, and how its rows are held out."""

    #: A second file to test on.
    test: str | None = None
    protocol: Protocol = "auto"
    #: How many folds, or how many draws of `train_rows`.
    folds: Folds = None
    train_rows: WholeNumber | None = None


class Source(TableOptions, frozen=True, kw_only=True):
    """A data set: where the rows come from, and how they are encoded."""

    file: str | None = None
    builtin: Builtin | None = None
    #: Columns whose categories become the numbers 1, 2, 3, … in the order listed.
    codes: dict[str, tuple[str, ...]] = msgspec.field(default_factory=dict)
    scale: Scale = "auto"
    #: Train with the textbook's settings, rather than ones suited to the table.
    textbook: bool = False
    #: Training keys for this data set. A variant's own keys win, and so does the command line.
    training: dict[str, Any] = msgspec.field(default_factory=dict)
    #: Variants that are not trained on it.
    skip: tuple[str, ...] = ()
    #: What the report calls it, and how it differs from similar data sets.
    title: Text = None
    about: Text = None

    @property
    def scaling(self) -> Scale:
        usual: Scale = "shared" if self.image else "standard" if self.textbook else "robust"
        return usual if self.scale == "auto" else self.scale

    @property
    def for_preparing(self) -> "Source":
        """Only what decides how a table that has been read is split and encoded."""
        return Source(
            protocol=self.protocol,
            folds=self.folds,
            train_rows=self.train_rows,
            image=self.image,
            scale=self.scaling,
        )


def load(source: Source, path: Path | None, test: Path | None = None) -> Table:
    # Each branch pulls in libraries that the other does not need.
    if path is None:
        from bp.data.builtin import builtin_table

        table = builtin_table(str(source.builtin), source.image)
        table = _with_schema(table, image=source.image)
        table.info.schema.check_image()
        return table
    from bp.data.reader import read_table

    return read_table(path, source.read_options, test)


def coded(table: Table, codes: dict[str, tuple[str, ...]]) -> Table:
    """`table` with the categories of some columns turned into the listed numbers."""
    features = {feature.name: feature for feature in table.info.schema.features}
    for name, order in codes.items():
        if name not in features or set(features[name].categories) != set(order):
            raise InputError(f"codes.{name} must list exactly the categories of a column")
        numbers = tuple(float(1 + order.index(word)) for word in features[name].categories)
        features[name] = msgspec.structs.replace(features[name], codes=numbers)
    return _with_schema(table, features=tuple(features.values()))


def _with_schema(table: Table, **changes: Any) -> Table:
    schema = msgspec.structs.replace(table.info.schema, **changes)
    return dataclasses.replace(table, info=msgspec.structs.replace(table.info, schema=schema))
