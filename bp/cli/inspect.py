"""`bp inspect`: how a table is read."""

import json
from argparse import Namespace

from tabulate import tabulate

from bp.data.reader import read_table
from bp.data.table import Guesses
from bp.report.messages import Messages
from bp.report.reading import account, dropped, worded
from bp.settings import validated
from bp.study.overrides import parse, single_values


def main(options: Namespace) -> None:
    target = [] if options.target is None else [f"target={options.target}"]
    guesses = validated(Guesses, single_values(parse([*options.guesses, *target])))
    reading, say = read_table(options.table, guesses).reading, Messages("en")
    if not options.json:
        print(tabulate(account(reading, say), tablefmt="plain", disable_numparse=True))
        return
    schema = reading.schema
    facts = {
        "rows": reading.rows,
        "features": [feature.name for feature in schema.features],
        "target": schema.target,
        "task": schema.task,
        "classes": dict(zip(schema.classes, reading.class_counts, strict=True)),
        "missing": reading.missing,
        "dropped": dropped(reading, say),
        "categorical": {each.name: each.categories for each in schema.features if each.categories},
        "header": schema.header,
        "unlabelled": reading.unlabelled,
        "notes": [worded(note, say) for note in reading.notes],
    }
    print(json.dumps(facts, ensure_ascii=False, indent=2))
