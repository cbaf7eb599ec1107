"""Rows for a saved model to predict, from a file's columns or a data frame's."""

from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from bp.arrays import Floats
from bp.data.reader.column import Column
from bp.data.reader.features import read_values
from bp.data.reader.grid import pack
from bp.data.reader.matching import find_counterpart, find_identifiers, match_columns
from bp.data.reader.region import Layout
from bp.data.table import Note, Schema
from bp.errors import InputError

# How data frames write a missing value.
MISSING = ("None", "nan", "<NA>", "NaT")


class NewRows(NamedTuple):
    """`values` has the schema's features. `labels` is rows × targets, and NaN where unknown."""

    values: Floats
    labels: Floats
    identifiers: dict[str, list[str]]
    notes: tuple[Note, ...]


def new_rows(layout: Layout, schema: Schema) -> NewRows:
    names = [feature.name for feature in schema.features]
    inputs = match_columns(layout, schema, [*names, *schema.targets])
    values = read_values(inputs, schema.features, training=False, pixels=bool(schema.image))
    labels = np.full((len(values.matrix), len(schema.targets)), np.nan)
    for index, target in enumerate(zip(schema.targets, schema.target_positions, strict=True)):
        if column := find_counterpart(layout, schema, *target):
            with suppress(InputError):  # labels are not needed, so placeholders do no harm
                codes = column.codes(schema.classes) if schema.classes else column.numbers()
                # A class that the model does not know is a wrong answer, not a missing label.
                unknown = column.unmatched(codes) & bool(schema.classes) & ~np.isnan(codes).all()
                labels[:, index] = np.where(unknown, len(schema.classes), codes)
    unexpected = [Note("header_found")] if layout.header and not schema.header else []
    notes = *layout.notes, *unexpected, *values.notes
    return NewRows(values.matrix, labels, find_identifiers(layout, schema), notes)


def frame_rows(frame: Any, schema: Schema) -> NewRows:
    """From a pandas or Polars data frame, whose cells are read as a file's would be."""
    names = [str(name) for name in frame.columns]
    cells = [
        ["" if _is_missing(x) else str(x) for x in row]
        for row in zip(*_columns(frame), strict=True)
    ]
    grid, rows = pack(enumerate([names, *cells])), np.arange(1, 1 + len(cells))
    columns = [Column(name, name, at, grid, rows, ".", False) for at, name in enumerate(names)]
    is_named = any(isinstance(name, str) for name in frame.columns)
    return new_rows(Layout(columns, len(columns), is_named, []), schema)


def _columns(frame: Any) -> list[list[Any]]:
    if len(set(frame.columns)) < len(frame.columns):
        raise InputError("two columns of the data frame have one name; rename one")
    return [frame[name].to_list() for name in frame.columns]


def _is_missing(cell: Any) -> bool:
    return not isinstance(cell, str) and str(cell) in MISSING
