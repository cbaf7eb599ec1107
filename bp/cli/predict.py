"""`bp predict`: a saved model's answer for each row of a table."""

import sys
from argparse import Namespace

from bp.data.reader import read_features
from bp.engine.prediction import class_probabilities
from bp.report.messages import Messages
from bp.report.reading import worded
from bp.report.spreadsheets import as_csv, as_labels
from bp.study.model import Model
from bp.study.scoring import answers

ROUTINE_NOTES = ("text_format", "sheet", "no_header")


def main(options: Namespace) -> None:
    model = Model.load(options.model)
    encoder, schema, parameters = model.encoder, model.encoder.schema, model.parameters[None]
    values, notes = read_features(options.table, schema)
    for note in notes:
        if note.kind not in ROUTINE_NOTES:
            print(f"note: {worded(note, Messages('en'))}", file=sys.stderr)
    [chosen] = answers(model.network, parameters, encoder, values)
    columns = {"row": range(1, len(values) + 1), "prediction": as_labels(schema, chosen)}
    if schema.classes:
        [shares] = class_probabilities(model.network, parameters, encoder.inputs(values))
        columns |= {
            f"probability_{name}": own.tolist()
            for name, own in zip(schema.classes, shares.T, strict=True)
        }
    rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    sys.stdout.write(as_csv(rows))
