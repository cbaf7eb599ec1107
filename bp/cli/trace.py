"""`bp trace`: some updates, worked out by the same NumPy functions that training compiles."""

from argparse import Namespace
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from bp.arrays import Floats
from bp.config.composition import compose, top_level
from bp.config.options import Options
from bp.config.overrides import GROUPS, parse, single_values
from bp.config.resolution import resolve_settings
from bp.data.encoding import Encoder
from bp.data.sources import Source
from bp.engine.settings import Settings, Targets, for_targets, kind_of, kind_of_classes
from bp.engine.worked_example import WorkedExample
from bp.errors import InputError
from bp.report.messages import Translator
from bp.report.trace_json import as_json
from bp.report.trace_text import as_text
from bp.study.plan.cases import options_of
from bp.study.plan.datasets import read_source, sources
from bp.validation import WholeNumber, expected, validated

Numbers = Annotated[list[float], Meta(min_length=1)]
# Keys about whole runs or reports, which a few updates cannot honour.
UNUSED = {"seeds", "max_epochs", "goal_mse", "early_stopping", "patience", "validation_fraction"}
UNUSED |= {"shuffle", "name", "question", "figures", "race", "race_etas", "sweep"}
UNUSED |= {"protocol", "folds", "train_rows", "test", "comparisons", "playground", "figure_formats"}


class _Row(msgspec.Struct):
    row: WholeNumber = 1
    steps: Annotated[int, Meta(ge=1, le=1000), expected("a whole number from 1 to 1,000")] = 1
    x: Annotated[Numbers | None, expected("a list of numbers")] = None
    y: Annotated[Numbers | float | None, expected("a number or a list of numbers")] = None


def main(options: Namespace) -> None:
    overrides = parse(options.overrides)
    values = single_values(overrides)
    if unused := [key for key in values if key.rpartition(".")[2] in UNUSED]:
        raise InputError(
            f"{unused[0]} does not apply to a trace; steps= says how many updates it shows"
        )
    chosen = validated(_Row, {key: values[key] for key in _Row.__struct_fields__ if key in values})
    given = {"x", "y"} & values.keys()
    if given and (len(given) == 1 or {"row", "dataset", "table"} & values.keys()):
        raise InputError("give x= and y= together, or else choose a row= of a dataset= or table=")

    defaults = ["variant=standard_bp", *["dataset=xor"] * ("table" not in values)]
    # A key that only a variant can have, such as `rule` or `alpha`, is the traced variant's.
    for_study = (*GROUPS, "variants", "datasets", *Options.__struct_fields__)
    selections = [each for each in overrides if each.key.partition(".")[0] in for_study]
    config = compose(
        [each for each in parse(defaults) if each.key not in values]
        + [each._replace(prefix="") if each.key in GROUPS else each for each in selections]
    ).base
    study = options_of(config)
    if len(study.variants) > 1 or len(study.datasets) > 1:
        raise InputError("a trace takes one variant and one data set")
    used = {*_Row.__struct_fields__, *(each.key for each in selections)}
    keys = {key: value for key, value in values.items() if key not in used}
    [(name, source)] = sources(study).items()
    settings = resolve_settings(
        top_level(config, Settings), source.training, *study.variants.values(), keys
    )
    if "eta" in keys and not settings.uses("eta"):
        raise InputError(f"eta would change nothing in rule={settings.rule}")
    if settings.eta == "auto":
        raise InputError("eta=auto does not apply to a trace; give a number")
    if settings.thresholds and "hidden" not in values:
        settings = msgspec.structs.replace(
            settings, hidden=tuple(map(len, settings.thresholds[:-1]))
        )

    if given:
        x, y = np.array([chosen.x]), np.array(chosen.y).reshape(1, -1)
        kind, rows = kind_of(y), [1]
    else:
        x, y, kind, rows = _rows(name, source, chosen.row, settings)
    example = WorkedExample(for_targets(settings, kind), x, y)
    updates = example.updates(rows.index(chosen.row), chosen.steps)
    if options.json:
        print(as_json(example, updates, rows))
    else:
        print(as_text(example, updates, rows, chosen.row, Translator(study.language)))


def _rows(
    name: str, source: Source, row: int, settings: Settings
) -> tuple[Floats, Floats, Targets, list[int]]:
    """The data set's labelled rows, encoded as for training, and their numbers."""
    table = read_source(name, source)
    labelled, schema = table.training_rows, table.info.schema
    if row - 1 not in labelled:
        count = len(table.labels)
        raise InputError(f"row={row}: {name} has no such labelled row; it has {count} rows")
    encoder = Encoder.fitted(schema, table.values[labelled], table.labels[labelled], source.scaling)
    x, y = (
        encoder.inputs(table.values[labelled]),
        encoder.targets(table.labels[labelled], settings.output),
    )
    return x, y, kind_of_classes(len(schema.classes), settings.output), (labelled + 1).tolist()
