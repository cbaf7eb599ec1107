"""Read a user's table as they saved it. docs/reading.md has the rules behind each guess."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from bp.data.reader.column import Column
from bp.data.reader.features import describe, read_values
from bp.data.reader.formats import load
from bp.data.reader.grid import Document
from bp.data.reader.header import looks_like_header
from bp.data.reader.labels import Labels, read_labels, single_row_classes
from bp.data.reader.leaks import ask_about_leaks
from bp.data.reader.matching import header_test
from bp.data.reader.new_rows import NewRows, new_rows
from bp.data.reader.orientation import ask_if_transposed
from bp.data.reader.region import Layout, find_layout
from bp.data.reader.roles import Roles, assign_roles
from bp.data.reader.second_file import append_test_rows
from bp.data.reader.selection import Selection
from bp.data.reader.subjects import subject_codes
from bp.data.reader.target import OUTPUT_NAME, default_target
from bp.data.table import Feature, ReadOptions, Schema, Table, TableInfo, is_truth_table
from bp.errors import InputError

MAX_IDENTIFIERS = 3


def read_table(path: Path, options: ReadOptions, test: Path | None = None) -> Table:
    """Read a table to train on, followed by the rows of the `test` file if there is one."""
    with _naming_in_errors(path):
        document = load(path, options)
        if not (options.target or options.transpose or options.image or document.header):
            ask_if_transposed(document.grid)
        layout = find_layout(
            document,
            looks_like_header if options.header is None else lambda *_: bool(options.header),
            keep_empty_rows=False,
        )
        columns = layout.columns[: layout.width]
        selection = Selection.of(columns, options)
        targets = _choose_targets(document, layout, selection, options)
        is_categorical = not selection.categorical.isdisjoint(targets)
        labels = read_labels(
            targets, options.task or ("classification" if is_categorical else None)
        )
        others = [column for column in columns if column not in targets]
        if options.image and len(others) == math.prod(options.image) and not selection.ignore:
            roles = Roles(others, {}, None, None)
        else:
            roles = assign_roles(others, labels, selection, options, header=layout.header)
        table = _assemble(layout, targets, labels, roles, selection, options)
        table.info.schema.check_image()
    if test is None:
        return table
    with _naming_in_errors(test):
        return append_test_rows(table, columns, roles, test, options)


def read_new_rows(path: Path, schema: Schema, options: ReadOptions | None = None) -> NewRows:
    """Read rows to predict. Of the options, only `sheet`, `encoding` and `transpose` apply."""
    with _naming_in_errors(path):
        options = replace(options or ReadOptions(), image=schema.image)
        document = load(path, options, [feature.name for feature in schema.features])
        return new_rows(find_layout(document, header_test(schema), keep_empty_rows=True), schema)


@contextmanager
def _naming_in_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _choose_targets(
    document: Document, layout: Layout, selection: Selection, options: ReadOptions
) -> list[Column]:
    columns = layout.columns[: layout.width]
    if len(columns) < 2:
        raise InputError("there is only one column, and a table needs inputs and a target")
    if len(selection.targets) == len(columns):
        raise InputError("target= names every column, which leaves no input")
    if selection.targets:
        return selection.targets
    if document.target is not None:
        return [columns[document.target]]
    if options.image and _label_leads_the_pixels(columns, options.image):
        return columns[:1]
    return [default_target(columns, selection, header=layout.header)]


def _label_leads_the_pixels(columns: list[Column], image: tuple[int, int]) -> bool:
    """As its name says, or because the last column is a corner pixel that is always blank."""
    only_candidate = len(columns) == 1 + math.prod(image) and columns[-1].level_count == 1
    return bool(OUTPUT_NAME.fullmatch(columns[0].words)) or only_candidate


def _assemble(
    layout: Layout,
    targets: list[Column],
    labels: Labels,
    roles: Roles,
    selection: Selection,
    options: ReadOptions,
) -> Table:
    features = tuple(describe(c, categorical=c in selection.categorical) for c in roles.inputs)
    values = read_values(roles.inputs, features, training=True, pixels=bool(options.image))
    notes = [*layout.notes, *values.notes, *(roles.timeline.notes if roles.timeline else [])]
    for target in targets:
        notes += target.merged_spellings() if labels.classes else target.wild_values()
    if not is_truth_table(values.matrix[labels.rows]):
        may_be_header = options.header is None and not layout.header
        notes += single_row_classes(targets[0], labels, may_be_header=may_be_header)
        if not options.image:
            ask_about_leaks(roles.inputs, targets, labels, selection)
    named = [column for column, reason in roles.dropped.items() if reason != "empty"]
    named = sorted(named, key=lambda column: roles.dropped[column] == "ignored")[:MAX_IDENTIFIERS]
    info = TableInfo(
        schema=Schema(
            features=features,
            targets=tuple(target.name for target in targets),
            target_positions=tuple(target.position for target in targets),
            classes=tuple(labels.classes),
            header=layout.header,
            columns=layout.width,
            identifiers=tuple(Feature(column.name, column.position) for column in named),
            image=options.image,
        ),
        rows=len(labels.rows),
        class_counts=tuple(labels.classes.values()),
        unlabelled=len(labels.values) - len(labels.rows),
        missing=int(values.missing[labels.rows].sum()),
        dropped={column.name: reason for column, reason in roles.dropped.items()},
        notes=tuple(notes),
        group=roles.group.name if roles.group else None,
        time=roles.timeline.columns[0].name if roles.timeline else None,
    )
    groups = subject_codes([roles.group], len(labels.values)) if roles.group else None
    times = roles.timeline.times if roles.timeline else None
    return Table(
        info, values.matrix, labels.values, groups, times, None, {c.name: c.texts() for c in named}
    )
