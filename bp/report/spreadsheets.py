"""CSV files whose text stays text when a spreadsheet opens them."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from bp.arrays import Floats, Indices
from bp.data.table import Schema
from bp.study.evaluate.estimates import Evaluation

Row = dict[str, object]
Labels = list[str] | list[float]
# A sign alone or before a plain number is no formula.
_FORMULA = re.compile(r"[=@\t\r]|[+-](?!([\d.]+([eE][+-]?\d+)?)?\Z)")


def as_csv(rows: Iterable[Row]) -> str:
    """The first row's keys are the header."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for number, row in enumerate(rows):
        if number == 0:
            writer.writerow(map(_cell, row))
        writer.writerow(map(_cell, row.values()))
    return text.getvalue()


def for_excel(rows: Iterable[Row]) -> str:
    """Without a byte-order mark, Excel garbles any text that is not ASCII, such as 是."""
    text = as_csv(rows)
    return "\ufeff" * (not text.isascii()) + text


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:.10g}" if math.isfinite(value) else ""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def unlabelled_rows(evaluation: Evaluation) -> Iterator[Row]:
    """Each saved model's answers for the rows without a label. Rows count from 1."""
    columns: dict[str, Labels] = {}
    for label, each in evaluation.outcomes.items():
        if each.example:
            columns |= answer_columns(label, evaluation.schema, each.example.unlabelled)
    rows = np.flatnonzero(~evaluation.table.labelled)
    return by_rows({"row": (rows + 1).tolist(), **columns}, _identifiers(evaluation, rows))


def held_out_rows(evaluation: Evaluation) -> Iterator[Row]:
    """The first seed's answer for each held-out row, entry after entry."""
    schema = evaluation.schema
    for outcome in evaluation.outcomes.values():
        if (held_out := outcome.held_out) and outcome.label in evaluation.featured:
            rows = held_out.rows
            columns: dict[str, Any] = {
                "variant": [outcome.entry.variant] * len(rows),
                "setting": [outcome.entry.setting] * len(rows),
                "row": (rows + 1).tolist(),
                "fold": held_out.folds.tolist(),
                **answer_columns("label", schema, evaluation.table.labels[rows]),
                **answer_columns("prediction", schema, held_out.first_predictions),
                **probability_columns(schema, held_out.first_outputs),
            }
            yield from by_rows(columns, _identifiers(evaluation, rows))


def _identifiers(evaluation: Evaluation, rows: Indices) -> dict[str, list[str]]:
    return {name: [own[row] for row in rows] for name, own in evaluation.table.identifiers.items()}


def by_rows(columns: Mapping[str, Any], identifiers: Mapping[str, list[str]]) -> Iterator[Row]:
    """The table's own columns come last, and give way to ours where the names clash."""
    own = {f"{name} (table)" if name in columns else name: x for name, x in identifiers.items()}
    both = {**columns, **own}
    return (dict(zip(both, row, strict=True)) for row in zip(*both.values(), strict=True))


def probability_columns(schema: Schema, shares: Floats) -> dict[str, list[float]]:
    return {f"probability_{name}": shares[:, at].tolist() for at, name in enumerate(schema.classes)}


def answer_columns(name: str, schema: Schema, answers: Floats) -> dict[str, Labels]:
    """One column called `name`, or for several targets one called `name_TARGET` for each."""
    names = [f"{name}_{target}" for target in schema.targets] if answers.shape[1] > 1 else [name]
    return {name: as_labels(schema, own) for name, own in zip(names, answers.T, strict=True)}


def as_labels(schema: Schema, answers: Floats) -> Labels:
    if not schema.classes:
        return [float(answer) for answer in answers]
    return [schema.classes[int(answer)] if answer >= 0 else "" for answer in answers]
