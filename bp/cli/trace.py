"""`bp trace`: one update by the real engine, in the book's symbols."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from bp.api import fit, kind_of
from bp.arrays import Floats
from bp.config.composition import compose, top_level
from bp.config.options import Options
from bp.config.overrides import GROUPS, parse, single_values
from bp.data.encoding import Encoder
from bp.engine.network import starting_parameters
from bp.engine.prediction import layer_outputs
from bp.engine.settings import Settings, Targets, kind_of_classes
from bp.errors import InputError
from bp.study.plan.cases import options_of
from bp.study.plan.datasets import read_source, sources
from bp.validation import WholeNumber, expected, validated

Numbers = Annotated[list[float], Meta(min_length=1)]
Symbols = dict[str, str]
MAX_WEIGHTS, MAX_ROWS_SHOWN = 2000, 20
# Keys about whole runs or reports, which one update cannot honour.
UNUSED = {"seeds", "max_epochs", "goal_mse", "early_stopping", "patience", "validation_fraction"}
UNUSED |= {"shuffle", "name", "language", "question", "figures", "race", "race_etas", "sweep"}
UNUSED |= {"protocol", "folds", "train_rows", "test"}


class _Row(msgspec.Struct):
    row: WholeNumber = 1
    x: Annotated[Numbers | None, expected("a list of numbers")] = None
    y: Annotated[Numbers | float | None, expected("a number or a list of numbers")] = None


def main(options: Namespace) -> None:
    overrides = parse(options.overrides)
    values = single_values(overrides)
    if unused := [key for key in values if key.rpartition(".")[2] in UNUSED]:
        raise InputError(f"{unused[0]} does not apply to a single update")
    chosen = validated(_Row, {key: values[key] for key in _Row.__struct_fields__ if key in values})
    given = {"x", "y"} & values.keys()
    if given and (len(given) == 1 or {"row", "dataset", "table"} & values.keys()):
        raise InputError("give x= and y= together, or else choose a row= of a dataset= or table=")

    defaults = ["variant=standard_bp", *["dataset=xor"] * ("table" not in values)]
    config = compose(
        [each for each in parse(defaults) if each.key not in values]
        + [
            each._replace(prefix="") if each.key in GROUPS else each
            for each in overrides
            if each.key not in _Row.__struct_fields__
        ]
    ).base
    study = options_of(config)
    if len(study.variants) > 1 or len(study.datasets) > 1:
        raise InputError("a trace takes one variant and one data set")
    [own] = study.variants.values()
    keys = top_level(config, Settings) | own | {k: v for k, v in values.items() if k in own}
    settings = replace(validated(Settings, keys), seeds=1, max_epochs=1)
    if settings.eta == "auto":
        raise InputError("eta=auto does not apply to a single update; give a number")
    if settings.thresholds and "hidden" not in values:
        settings = replace(settings, hidden=tuple(map(len, settings.thresholds[:-1])))

    if given:
        x, y = np.array([chosen.x]), np.array(chosen.y).reshape(1, -1)
        print(*_trace(settings, x, y, kind_of(y), [1], 1), sep="\n")
    else:
        print(*_trace(settings, *_batch(study, chosen.row, settings), chosen.row), sep="\n")


def _batch(
    study: Options, row: int, settings: Settings
) -> tuple[Floats, Floats, Targets, list[int]]:
    """The batch that `row` is in when rows are taken in order, and the numbers of its rows."""
    [(name, source)] = sources(study).items()
    table = read_source(name, source)
    labelled, schema = table.training_rows, table.info.schema
    if row - 1 not in labelled:
        count = len(table.labels)
        raise InputError(f"row={row}: {name} has no such labelled row; it has {count} rows")
    encoder = Encoder.fitted(schema, table.values[labelled], table.labels[labelled], source.scale)
    size = settings.rows_per_update(len(labelled))
    rows = labelled[labelled.searchsorted(row - 1) // size * size :][:size]
    x, y = encoder.inputs(table.values[rows]), encoder.targets(table.labels[rows], settings.output)
    return x, y, kind_of_classes(len(schema.classes), settings.output), (rows + 1).tolist()


def _trace(
    settings: Settings, x: Floats, y: Floats, kind: Targets, rows: list[int], asked: int
) -> list[str]:
    """One update on x, whose row numbers are `rows`. A long batch shows only the `asked` row."""
    stopping = {"early_stopping": False, "validation_fraction": None, "goal_mse": 0.0}
    settings = replace(settings, batch_size="full", **stopping)
    updated = fit(settings, x, y, kind=kind)
    network, after = updated.network, updated.parameters[0]
    if network.size > MAX_WEIGHTS:
        raise InputError(
            f"a trace is limited to {MAX_WEIGHTS:,} weights; this has {network.size:,}"
        )
    [before] = starting_parameters(network, settings, range(1))

    error_before = fit(replace(settings, eta=0.0), x, y, kind=kind).loss_curve[0, 0]
    if not np.isfinite([*after, error_before]).all():
        raise InputError("this update diverges; lower eta, or use smaller numbers")

    depth = len(network.shapes)
    symbols = [_symbols(layer, depth) for layer in range(1, depth + 1)]
    shape = "-".join(map(str, network.sizes))
    lines = [f"{shape} network, rule {settings.rule}, η = {settings.eta:g}"]
    for index, row in enumerate(rows):
        if len(rows) <= MAX_ROWS_SHOWN or row == asked:
            lines += ["", *[f"Row {row}"] * (len(rows) > 1)]
            lines += _row(settings, x[index, None], y[index, None], kind, before, symbols)
    if len(rows) > 1:
        lines += [
            "",
            f"One update takes the {settings.reduction} over rows {rows[0]} to {rows[-1]}.",
        ]
        lines += ["Their mean error (5.16)", _vector("E", [error_before])]
    lines += ["", "Update (5.11) to (5.14); [i,h] is the weight from i to h"]
    lines.append(f"{'':10}{'old':>14}{'Δ':>14}{'new':>14}")
    layers = zip(symbols, network.matrices(before), network.matrices(after), strict=True)
    for names, old, new in reversed(list(layers)):
        lines += _changes(names, old, new)
    return [*lines, "", "After the update", _vector("E", updated.loss_curve[0, :1])]


def _row(
    settings: Settings, x: Floats, y: Floats, kind: Targets, before: Floats, symbols: list[Symbols]
) -> list[str]:
    """The forward and the backward pass of one row."""
    # By (5.12) and (5.14), a plain step with η = 1 lowers each threshold by its unit's error term.
    rule = "perceptron" if settings.rule == "perceptron" else "gradient"
    plain = fit(replace(settings, rule=rule, eta=1.0, alpha=0.0), x, y, kind=kind)
    network = plain.network
    errors = [matrix[0] for matrix in network.matrices(before - plain.parameters[0])]
    lines = [_vector("x", x[0]), _vector("y", y[0]), "", "Forward (5.3)"]
    for layer, (matrix, names) in enumerate(zip(network.matrices(before), symbols, strict=True), 1):
        unit = network.output if layer == len(symbols) else network.activation
        net, output = (
            layer_outputs(network, before[None], x, layer, f)[0, 0] for f in ("linear", unit)
        )
        lines += [_vector(names["sum"], net + matrix[0]), _vector(names["output"], output)]
    error = fit(replace(settings, eta=0.0), x, y, kind=kind).loss_curve[0, :1]
    lines += [_vector("E", error), "", "Backward (5.10), (5.15)"]
    return lines + [_vector(n["error"], e) for n, e in zip(symbols, errors, strict=True)][::-1]


def _symbols(layer: int, depth: int) -> dict[str, str]:
    """The book's symbols. Hidden layers after the first take primes."""
    letters = "β ŷ g w θ" if layer == depth else "α b e v γ"
    primes = "" if layer == depth else "′" * (layer - 1)
    roles = "sum", "output", "error", "weight", "threshold"
    return {role: letter + primes for role, letter in zip(roles, letters.split(), strict=True)}


def _vector(symbol: str, values: Sequence[float] | Floats) -> str:
    return f"{symbol:10}" + "".join(f" {value:z13.9f}" for value in values)


def _changes(names: dict[str, str], old: Floats, new: Floats) -> Iterator[str]:
    for unit in range(old.shape[1]):
        for row in [*range(1, len(old)), 0]:
            name = (
                f"{names['weight']}[{row},{unit + 1}]"
                if row
                else f"{names['threshold']}[{unit + 1}]"
            )
            yield _vector(name, [old[row, unit], new[row, unit] - old[row, unit], new[row, unit]])
