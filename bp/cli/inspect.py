"""`bp inspect`: how a table is read."""

import json
from argparse import Namespace
from pathlib import Path

from msgspec.structs import asdict
from tabulate import tabulate

from bp.config.overrides import parse, single_values
from bp.data.protocol import with_protocol
from bp.data.reader import read_table
from bp.data.sources import Source, TableOptions
from bp.report.messages import Translator
from bp.report.reading import account, dropped, worded
from bp.report.splitting import how_held_out
from bp.validation import validated


def main(options: Namespace) -> None:
    target = [] if options.target is None else [f"target={options.target}"]
    given = validated(TableOptions, single_values(parse([*options.overrides, *target])))
    table = read_table(options.table, given.read_options, Path(given.test) if given.test else None)
    source, info, translate = (
        with_protocol(Source(**asdict(given)), table),
        table.info,
        Translator("en"),
    )
    held_out = how_held_out(source, table, translate)
    if not options.json:
        terms = [*account(info, translate), (translate("reading.held_out"), held_out)]
        print(tabulate(terms, tablefmt="plain", disable_numparse=True))
        return
    schema = info.schema
    facts = {
        "rows": info.rows,
        "features": [feature.name for feature in schema.features],
        "target": schema.targets[0] if len(schema.targets) == 1 else schema.targets,
        "task": schema.task,
        "classes": dict(zip(schema.classes, info.class_counts, strict=True)),
        "missing": info.missing,
        "dropped": dropped(info, translate),
        "categorical": {each.name: each.categories for each in schema.features if each.categories},
        "header": schema.header,
        "unlabelled": info.unlabelled,
        "group": info.group,
        "time": info.time,
        "protocol": source.protocol,
        "held_out": held_out,
        "notes": [worded(note, translate) for note in info.notes],
    }
    print(json.dumps(facts, ensure_ascii=False, indent=2))
