"""Finding a model's input columns in a further table."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from bp.data.reader.column import Column
from bp.data.reader.header import find_name, name_key
from bp.data.reader.parsing import is_missing, is_number, loose_key
from bp.data.reader.region import HeaderTest, Layout
from bp.data.table import Schema
from bp.errors import InputError

NAMES_LISTED = 5


def header_test(schema: Schema) -> HeaderTest:
    """Judge a row by what the model knows, as there may be no other row to compare it with."""
    names = {name_key(feature.name) for feature in schema.features}
    categories = {loose_key(text) for feature in schema.features for text in feature.categories}

    def is_header(row: list[str], below: list[list[str]]) -> bool:
        if names <= set(map(name_key, row)):
            return True
        filled = [cell for cell in row if not is_missing(cell)]
        words = [c for c in filled if not is_number(c) and loose_key(c) not in categories]
        if not names.isdisjoint(map(name_key, words)):
            return True
        # Other names, or unseen categories? Names stand above numbers, or fill a whole row.
        pairs = zip(row, below[0] if below else [], strict=False)
        above_numbers = any(cell in words and is_number(under) for cell, under in pairs)
        return words == filled and (above_numbers or len(words) == len(row) > 2)

    return is_header


def match_columns(layout: Layout, schema: Schema, known: Sequence[str]) -> list[Column]:
    """A column for each feature, in the schema's order. `known` names the training columns."""
    found = _by_name(layout.columns, schema) if layout.header else {}
    refuse_namesakes(layout.columns, found, known)
    missing = [feature.name for feature in schema.features if feature.name not in found]
    if not missing:
        return [found[feature.name] for feature in schema.features]
    if layout.header and schema.header:
        listed = ", ".join(map(repr, missing[:NAMES_LISTED]))
        more = f" and {len(missing) - NAMES_LISTED} more" if len(missing) > NAMES_LISTED else ""
        raise InputError(
            f"the model needs the missing column{'s' * (len(missing) > 1)} {listed}{more}"
        )
    for width in range(len(layout.columns), layout.width - 1, -1):
        if positions := _positions(schema, width):
            if width == schema.columns:
                _check_labels(layout.columns[schema.target_positions[0]], schema)
            return [layout.columns[position] for position in positions]
    raise InputError(
        f"the table has {layout.width} columns, and without names to match it needs the "
        f"{schema.columns} of the training table, or just the model's {len(schema.features)} inputs"
    )


def find_counterpart(layout: Layout, schema: Schema, name: str, position: int) -> Column | None:
    """The column that stands for one of the training table: by name, or else by position."""
    if layout.header and schema.header:
        index = find_name(name, [other.name for other in layout.columns])
        return None if index is None else layout.columns[index]
    has_same_width = layout.width <= schema.columns <= len(layout.columns)
    return layout.columns[position] if has_same_width else None


def find_identifiers(layout: Layout, schema: Schema) -> dict[str, list[str]]:
    """The cells of those of the schema's identifiers that the table has."""
    found = {
        c.name: find_counterpart(layout, schema, c.name, c.position) for c in schema.identifiers
    }
    return {name: column.texts() for name, column in found.items() if column}


def refuse_namesakes(columns: list[Column], found: dict[str, Column], known: Sequence[str]) -> None:
    """Two columns with a name in `found` are an error, unless the training table had both."""
    strangers, names = defaultdict(list), set(known)
    for column in columns:
        if column.named and column.name not in names:
            strangers[name_key(column.heading)].append(column)
    for name, column in found.items():
        for other in strangers[name_key(column.heading)]:
            # An exact name settles it between `x` and `X`.
            if other is not column and (other.heading == column.heading or column.name != name):
                raise InputError(
                    f"columns {column.position + 1} and {other.position + 1} are both named "
                    f"{name!r}; remove or rename the one that the model should not use"
                )


def _check_labels(target: Column, schema: Schema) -> None:
    """Inputs behind an ID have the training table's width too, and would all be shifted."""
    if (
        schema.classes
        and target.categories
        and np.isnan(target.codes(schema.classes, loosely=True)).all()
    ):
        raise InputError(
            f"{target.name!r} stands where the training table had its target, but holds none of "
            "its classes; leave it empty, or give just the model's inputs"
        )


def _by_name(columns: list[Column], schema: Schema) -> dict[str, Column]:
    """Exact names are matched first, so that `x` never takes the column of `X`."""
    spare = {column.name: column for column in columns}
    found = {f.name: spare.pop(f.name) for f in schema.features if f.name in spare}
    for target in schema.targets:
        spare.pop(target, None)
    for feature in schema.features:
        if feature.name not in found:
            names = list(spare)
            if (index := find_name(feature.name, names)) is not None:
                found[feature.name] = spare.pop(names[index])
    return found


def _positions(schema: Schema, width: int) -> list[int] | None:
    """Where the features are in the training table, less its targets or all but its features."""
    positions = [feature.position for feature in schema.features]
    if width == schema.columns:
        return positions
    if width == len(positions):
        return list(range(width))
    if width != schema.columns - len(schema.targets):
        return None
    return [own - sum(own > target for target in schema.target_positions) for own in positions]
