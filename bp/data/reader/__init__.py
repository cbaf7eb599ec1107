"""Read a user's table as they saved it. docs/reading.md has the rules behind each guess."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bp.data.reader.column import Column
from bp.data.reader.formats import load
from bp.data.reader.header import find_column, looks_like_header
from bp.data.reader.matching import header_test, match_columns
from bp.data.reader.region import find_layout
from bp.data.reader.screening import MAX_CATEGORIES, Reason, evident_reason, leading_reason
from bp.data.reader.target import (
    check_class_sizes,
    default_target,
    find_classes,
    guess_task,
    read_quantities,
)
from bp.data.table import Feature, Note, ReadOptions, Schema, Table, TableInfo, is_truth_table
from bp.errors import InputError


def read_table(path: Path, options: ReadOptions) -> Table:
    """Read a table to train on."""
    with _naming_in_errors(path):
        document = load(path)
        layout = find_layout(
            document,
            looks_like_header if options.header is None else lambda *_: bool(options.header),
            keep_empty_rows=False,
        )
        columns = layout.columns[: layout.width]
        ignore = _positions(columns, options.ignore, "ignore")
        categorical = _positions(columns, options.categorical, "categorical")
        keep = _positions(columns, options.keep, "keep") | categorical
        categorical |= document.categorical

        target = _choose_target(columns, options.target, ignore)
        task = options.task or (
            "classification" if target.position in categorical else guess_task(target)
        )
        classes = find_classes(target) if task == "classification" else {}
        labels = target.codes(classes) if classes else read_quantities(target)
        labelled = ~np.isnan(labels)

        others = [column for column in columns if column is not target]
        dropped = _choose_dropped(others, ignore, keep, regression=not classes)
        inputs = [column for column in others if column.name not in dropped]
        features = [_describe(column, column.position in categorical) for column in inputs]
        values, unmatched = _read_values(
            inputs, features, ", or use ignore=[..] or categorical=[..]"
        )
        if not is_truth_table(values[labelled]):
            check_class_sizes(target, classes)

    notes = layout.notes + _remarks(inputs, features, unmatched, "rare_categories")
    for column, feature in zip(inputs, features, strict=True):
        notes += column.merged_cases() if feature.categories else []
    info = TableInfo(
        schema=Schema(
            features=tuple(features),
            target=target.name,
            target_position=target.position,
            classes=tuple(classes),
            header=layout.header,
            columns=len(columns),
        ),
        rows=int(labelled.sum()),
        class_counts=tuple(classes.values()),
        unlabelled=int((~labelled).sum()),
        missing=int((np.isnan(values) & ~unmatched)[labelled].sum()),
        dropped=dict(dropped.items()),
        notes=tuple(notes + (target.merged_cases() if classes else target.wild_values())),
    )
    return Table(info, values, labels)


def read_features(path: Path, schema: Schema) -> tuple[NDArray[np.float64], tuple[Note, ...]]:
    """Read rows to predict: a row of values per data row, with features in the schema's order."""
    with _naming_in_errors(path):
        layout = find_layout(load(path), header_test(schema), keep_empty_rows=True)
        inputs, features = match_columns(layout, schema), list(schema.features)
        values, unmatched = _read_values(inputs, features, " or leave the cell empty")
    unexpected = [Note("header_found")] if layout.header and not schema.header else []
    return values, (
        *layout.notes,
        *unexpected,
        *_remarks(inputs, features, unmatched, "unseen_categories"),
    )


@contextmanager
def _naming_in_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _positions(columns: list[Column], wanted: tuple[str, ...], option: str) -> set[int]:
    names = [column.name for column in columns]
    return {find_column(name, names, option) for name in wanted}


def _choose_target(columns: list[Column], wanted: str | None, ignore: set[int]) -> Column:
    if len(columns) < 2:
        raise InputError("there is only one column, and a table needs inputs and a target")
    if wanted is None:
        candidates = [column for column in columns if column.position not in ignore]
        if not candidates:
            raise InputError("ignore= leaves no columns")
        return default_target(candidates)
    [position] = _positions(columns, (wanted,), "target")
    if position in ignore:
        raise InputError(f"{columns[position].name!r} is in both target= and ignore=")
    return columns[position]


def _choose_dropped(
    columns: list[Column], ignore: set[int], keep: set[int], *, regression: bool
) -> dict[str, Reason]:
    reasons: dict[str, Reason | None] = {}
    for column in columns:
        if column.position in ignore & keep:
            raise InputError(f"{column.name!r} is in ignore= and in keep= or categorical=")
        reason = "ignored" if column.position in ignore else evident_reason(column)
        reasons[column.name] = None if column.position in keep else reason
    first, *rest = columns
    # A sequence that is the only input is the x of a curve, not a row number.
    has_other_inputs = any(reasons[column.name] is None for column in rest)
    if first.position == 0 and 0 not in keep and has_other_inputs:
        reasons[first.name] = reasons[first.name] or leading_reason(first, regression=regression)
    if all(reasons.values()):
        raise InputError(
            f"no features are left: every column but the target is dropped ({first.name!r} as "
            f"{reasons[first.name]}); keep=[..] keeps a column"
        )
    return {name: reason for name, reason in reasons.items() if reason}


def _describe(column: Column, categorical: bool) -> Feature:
    if column.is_numeric and not categorical:
        return Feature(column.name, column.position)
    commonest = dict(Counter(column.categories).most_common(MAX_CATEGORIES))
    categories = tuple(text for text in column.categories if text in commonest)
    return Feature(column.name, column.position, categories)


def _read_values(
    columns: list[Column], features: list[Feature], advice: str
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Return the values, and which of them are NaN for a category that the feature lacks."""
    values = np.empty((len(columns[0].rows), len(columns)))
    unmatched = np.zeros(values.shape, np.bool_)
    for index, (column, feature) in enumerate(zip(columns, features, strict=True)):
        if feature.categories:
            values[:, index] = column.codes(feature.categories)
            unmatched[:, index] = column.unmatched(values[:, index])
        else:
            values[:, index] = column.numbers(advice)
    return values, unmatched


def _remarks(
    columns: list[Column], features: list[Feature], unmatched: NDArray[np.bool_], kind: str
) -> list[Note]:
    """Notes on wild numbers, and a note of `kind` on each column with unmatched categories."""
    notes = []
    for column, feature, rows in zip(columns, features, unmatched.T, strict=True):
        if not feature.categories:
            notes += column.wild_values()
        elif rows.any():
            notes.append(column.note(kind, int(rows.argmax()), count=int(rows.sum())))
    return notes
