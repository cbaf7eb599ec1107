"""`bp predict`: a saved model's answer for each row of a table."""

import sys
from argparse import Namespace
from collections.abc import Iterator

import numpy as np

from bp.arrays import Floats
from bp.config.overrides import parse, single_values
from bp.data.reader import read_new_rows
from bp.data.table import Note, ReadOptions, Schema
from bp.engine.prediction import class_probabilities
from bp.errors import InputError
from bp.report.messages import Translator
from bp.report.numbers import percent, r_squared
from bp.report.reading import worded
from bp.report.spreadsheets import answer_columns, as_csv, by_rows, probability_columns
from bp.storage.model_file import SavedModel
from bp.study.train.scoring import predict_labels, row_losses
from bp.validation import validated

ROUTINE_NOTES = ("text_format", "named_format", "sheet", "no_header")
FILE_KEYS = ("sheet", "encoding", "transpose")
FAR_DEVIATIONS = 20


def main(options: Namespace) -> None:
    model = SavedModel.load(options.model)
    encoder, schema, parameters = model.encoder, model.encoder.schema, model.parameters[None]
    values, labels, identifiers, notes = read_new_rows(
        options.table, schema, _read_options(options.overrides)
    )
    inputs = encoder.inputs(values)
    for note in (*notes, *_doubts(schema, values, encoder.scaler.expanded(inputs))):
        if note.kind not in ROUTINE_NOTES:
            print(f"note: {worded(note, Translator('en'))}", file=sys.stderr)
    [chosen] = predict_labels(model.network, parameters, encoder, values)
    columns = {"row": range(1, len(values) + 1), **answer_columns("prediction", schema, chosen)}
    if schema.classes:
        [shares] = class_probabilities(model.network, parameters, inputs)
        columns |= probability_columns(schema, shares)
    sys.stdout.write(as_csv(by_rows(columns, identifiers)))
    if (known := ~np.isnan(labels).any(axis=1)).sum() > 1:
        print(_score(schema, chosen[known], labels[known]), file=sys.stderr)


def _score(schema: Schema, answers: Floats, labels: Floats) -> str:
    score = 1 - row_losses(answers, labels, bool(schema.classes)).mean()
    text = f"accuracy {percent(score)}" if schema.classes else f"R² {r_squared(score)}"
    return f"{text} on the {len(labels):,} rows with a label (too high if it was trained on them)"


def _read_options(arguments: list[str]) -> ReadOptions:
    given = single_values(parse(arguments))
    for key in given:
        if key not in FILE_KEYS:
            raise InputError(f"{key}: bp predict takes only {'=, '.join(FILE_KEYS)}=")
    return validated(ReadOptions, given)


def _doubts(schema: Schema, values: Floats, inputs: Floats) -> Iterator[Note]:
    """Notes on rows whose predictions rest on little."""
    missing = np.isnan(values)
    for feature, column in zip(schema.features, missing.T, strict=True):
        if len(column) > 1 and column.all():
            yield Note("empty_column", {"column": feature.name})
    if len(empty := np.flatnonzero(missing.all(axis=1))):
        yield Note("empty_row", {"row": int(empty[0]) + 1, "count": len(empty)})
    rows, columns = np.nonzero(abs(inputs) > FAR_DEVIATIONS)
    if len(rows):
        first = {"row": int(rows[0]) + 1, "count": len(np.unique(rows))}
        yield Note("far_row", {"column": schema.inputs[columns[0]], **first})
