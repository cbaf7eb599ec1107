"""`bp inspect`: how a table is read."""

import json
from argparse import Namespace

from tabulate import tabulate

from bp.data.reader import read_table
from bp.data.table import ReadOptions
from bp.report.messages import Messages
from bp.report.reading import account, dropped, worded
from bp.settings import validated
from bp.study.overrides import parse, single_values


def main(options: Namespace) -> None:
    target = [] if options.target is None else [f"target={options.target}"]
    given = validated(ReadOptions, single_values(parse([*options.overrides, *target])))
    info, say = read_table(options.table, given).info, Messages("en")
    if not options.json:
        print(tabulate(account(info, say), tablefmt="plain", disable_numparse=True))
        return
    schema = info.schema
    facts = {
        "rows": info.rows,
        "features": [feature.name for feature in schema.features],
        "target": schema.targets[0] if len(schema.targets) == 1 else schema.targets,
        "task": schema.task,
        "classes": dict(zip(schema.classes, info.class_counts, strict=True)),
        "missing": info.missing,
        "dropped": dropped(info, say),
        "categorical": {each.name: each.categories for each in schema.features if each.categories},
        "header": schema.header,
        "unlabelled": info.unlabelled,
        "group": info.group,
        "time": info.time,
        "notes": [worded(note, say) for note in info.notes],
    }
    print(json.dumps(facts, ensure_ascii=False, indent=2))
