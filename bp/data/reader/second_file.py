"""The rows of a test file, coded like those of the training table and added after them."""

from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from bp.data.reader.column import Column
from bp.data.reader.features import read_values
from bp.data.reader.formats import load
from bp.data.reader.labels import named_classes, read_quantities
from bp.data.reader.matching import (
    find_counterpart,
    find_identifiers,
    header_test,
    match_columns,
    refuse_namesakes,
)
from bp.data.reader.region import Layout, find_layout
from bp.data.reader.roles import Roles
from bp.data.reader.subjects import subject_codes
from bp.data.reader.timeline import Timeline, read_timeline
from bp.data.reader.workbook import NoSuchSheet
from bp.data.table import Note, ReadOptions, Schema, Table
from bp.errors import InputError


def append_test_rows(
    table: Table, columns: list[Column], roles: Roles, path: Path, options: ReadOptions
) -> Table:
    """`columns` are all those of the training table."""
    schema = table.info.schema
    names = [feature.name for feature in schema.features]
    try:
        document = load(path, options, names)
    except NoSuchSheet:
        document = load(path, replace(options, sheet=None), names)
    layout = find_layout(document, header_test(schema), keep_empty_rows=False)
    known = [column.name for column in columns]
    inputs = match_columns(layout, schema, known)
    refuse_namesakes(
        layout.columns, {c.name: c for c in layout.columns if c.name in schema.targets}, known
    )
    values = read_values(inputs, schema.features, training=False, pixels=bool(schema.image))
    labels, classes, notes = _read_labels(
        layout, schema, [columns[p] for p in schema.target_positions]
    )
    rows, labelled = len(labels), int((~np.isnan(labels[:, 0])).sum())
    if not labelled:
        raise InputError(f"no row has a label in {schema.targets[0]!r}; bp predict needs none")

    found, groups, times = find_identifiers(layout, schema), None, None
    if roles.group:
        own = find_counterpart(layout, schema, roles.group.name, roles.group.position)
        groups = subject_codes(
            [roles.group, own] if own else [roles.group], len(table.labels) + rows
        )
    if roles.timeline:
        times = np.append(roles.timeline.times, _read_times(layout, schema, roles.timeline, rows))
    notes = [*layout.notes, *values.notes, *notes]
    info = replace(
        table.info,
        schema=replace(schema, classes=classes),
        class_counts=table.info.class_counts + (0,) * (len(classes) - len(schema.classes)),
        unlabelled=table.info.unlabelled + rows - labelled,
        test_rows=labelled,
        notes=(*table.info.notes, *(Note(n.kind, n.fields | {"file": path.name}) for n in notes)),
    )
    return Table(
        info,
        np.vstack([table.values, values.matrix]),
        np.vstack([table.labels, labels]),
        groups,
        times,
        in_test=np.repeat([False, True], [len(table.labels), rows]),
        identifiers={
            name: own + found.get(name, [""] * rows) for name, own in table.identifiers.items()
        },
    )


def _read_labels(
    layout: Layout, schema: Schema, targets: list[Column]
) -> tuple[NDArray[np.float64], tuple[str, ...], list[Note]]:
    """The labels, the classes of both files, and a note on each class that only this file has."""
    columns = []
    for target in targets:
        if (column := find_counterpart(layout, schema, target.name, target.position)) is None:
            raise InputError(
                f"a test file needs the target column {target.name!r}; "
                "for rows without labels, use bp predict"
            )
        columns.append(column)
    if not schema.classes:
        return read_quantities(columns), (), []
    [column] = columns
    known, listed = column.codes(schema.classes), list(named_classes(column))
    new = [
        listed[int(code)] for code in np.unique(column.codes(listed)[np.isnan(known)]) if code >= 0
    ]
    if len(new) and np.isnan(known).all():
        raise InputError(
            f"{column.name!r} holds {new[0]!r} and none of the training table's classes, such as "
            f"{schema.classes[0]!r}; spell the labels alike in both files"
        )
    labels = np.where(np.isnan(known), column.codes(new) + len(schema.classes), known)
    firsts = [int(np.argmax(labels == len(schema.classes) + index)) for index in range(len(new))]
    notes = [column.note("test_only_class", row) for row in firsts]
    return labels[:, None], (*schema.classes, *new), notes


def _read_times(
    layout: Layout, schema: Schema, timeline: Timeline, rows: int
) -> NDArray[np.float64]:
    """NaN unless the file has the time columns, with numbers or written dates as in the first."""
    columns = []
    for column in timeline.columns:
        own = find_counterpart(layout, schema, column.name, column.position)
        if own is None or own.is_numeric != column.is_numeric:
            return np.full(rows, np.nan)
        columns.append(own)
    return read_timeline(columns, timeline.order).times
