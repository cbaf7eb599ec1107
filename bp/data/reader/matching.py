"""Finding a model's input columns in a further table."""

import numpy as np

from bp.data.reader.column import Column
from bp.data.reader.header import find_name, name_key
from bp.data.reader.parsing import category_key, is_missing, is_number
from bp.data.reader.region import HeaderTest, Layout
from bp.data.table import Schema
from bp.errors import InputError

NAMES_LISTED = 5


def header_test(schema: Schema) -> HeaderTest:
    """Judge a row by what the model knows, as there may be no other row to compare it with."""
    names = {name_key(feature.name) for feature in schema.features}
    categories = {category_key(text) for feature in schema.features for text in feature.categories}

    def is_header(row: list[str], below: list[list[str]]) -> bool:
        if names <= set(map(name_key, row)):
            return True
        filled = [cell for cell in row if not is_missing(cell)]
        words = [c for c in filled if not is_number(c) and category_key(c) not in categories]
        if not names.isdisjoint(map(name_key, words)):
            return True
        # Other names, or unseen categories? Names stand above numbers, or fill a whole row.
        pairs = zip(row, below[0] if below else [], strict=False)
        above_numbers = any(cell in words and is_number(under) for cell, under in pairs)
        return words == filled and (above_numbers or len(words) == len(row) > 2)

    return is_header


def match_columns(layout: Layout, schema: Schema) -> list[Column]:
    """A column for each feature, in the schema's order."""
    found = _by_name(layout.columns, schema) if layout.header else {}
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
                _check_labels(layout.columns[schema.target_position], schema)
            return [layout.columns[position] for position in positions]
    raise InputError(
        f"the table has {layout.width} columns, and without names to match it needs the "
        f"{schema.columns} of the training table, or just the model's {len(schema.features)} inputs"
    )


def _check_labels(target: Column, schema: Schema) -> None:
    """Inputs behind an ID have the training table's width too, and would all be shifted."""
    if schema.classes and target.categories and np.isnan(target.codes(schema.classes)).all():
        raise InputError(
            f"{target.name!r} stands where the training table had its target, but holds none of "
            "its classes; leave it empty, or give just the model's inputs"
        )


def _by_name(columns: list[Column], schema: Schema) -> dict[str, Column]:
    """Exact names are matched first, so that `x` never takes the column of `X`."""
    spare = {column.name: column for column in columns}
    found = {f.name: spare.pop(f.name) for f in schema.features if f.name in spare}
    spare.pop(schema.target, None)
    for feature in schema.features:
        if feature.name not in found:
            names = list(spare)
            if (index := find_name(feature.name, names)) is not None:
                found[feature.name] = spare.pop(names[index])
    return found


def _positions(schema: Schema, width: int) -> list[int] | None:
    """Where the features are in the training table, less its target or all but its features."""
    positions = [feature.position for feature in schema.features]
    if width == schema.columns:
        return positions
    if width == len(positions):
        return list(range(width))
    if width != schema.columns - 1:
        return None
    return [position - (position > schema.target_position) for position in positions]
