"""Worked updates as text, in the book's symbols."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bp.arrays import Floats
from bp.engine.worked_example import WorkedExample, WorkedUpdate
from bp.nn.network import Network
from bp.nn.rules import descent
from bp.report.messages import Translator
from bp.report.notation import rule_keys
from bp.report.shortening import text_width

MAX_ROWS_SHOWN = 20


class Symbols(NamedTuple):
    """The book's letters for one layer."""

    sum: str
    output: str
    error: str
    weight: str
    threshold: str


def as_text(
    example: WorkedExample,
    updates: Sequence[WorkedUpdate],
    numbers: Sequence[int],
    asked: int,
    translate: Translator,
) -> str:
    """`numbers` are the rows' own. A long batch shows one row only: `asked`, or else its first."""
    settings, network = example.settings, example.network
    title = translate("trace.network", shape="-".join(map(str, network.sizes)), rule=settings.rule)
    keys = [*([f"η = {settings.eta:g}"] if settings.uses("eta") else []), *rule_keys(settings)]
    lines = [translate("trace.comma").join([title, *keys])]
    # The book's equations give the update only for plain descent.
    plain = settings.rule_function is descent and not settings.rule_keys["alpha"]
    backward = translate("trace.perceptron" if settings.rule == "perceptron" else "trace.backward")
    for update in updates:
        rows = [numbers[place] for place in update.rows]
        if len(updates) > 1:
            lines += ["", f"== {translate('trace.step', step=update.step, epoch=update.epoch)} =="]
        for index, row in enumerate(rows):
            if len(rows) <= MAX_ROWS_SHOWN or row == (asked if asked in rows else rows[0]):
                lines += [
                    "",
                    *[translate("trace.row", row=row)] * (len(rows) > 1 or len(updates) > 1),
                ]
                lines += _passes(
                    update, index, _symbols(network), translate("trace.forward"), backward
                )
        if len(rows) > 1:
            lines += ["", translate("trace.batch", first=rows[0], last=rows[-1])]
            lines += [
                _vector("E", [update.losses.mean()]),
                "",
                *_batch(example, update, rows, translate),
            ]
        lines += [
            "",
            translate("trace.update" if plain else "trace.by_rule"),
            *_changes(network, update, translate),
        ]
        lines += ["", translate("trace.after"), _vector("E", [update.losses_after.mean()])]
    return "\n".join(lines)


def _passes(
    update: WorkedUpdate, row: int, symbols: Sequence[Symbols], forward: str, backward: str
) -> Iterator[str]:
    yield from (_vector("x", update.outputs[0][row]), _vector("y", update.y[row]))
    yield from ("", forward)
    for names, sums, outputs in zip(symbols, update.sums, update.outputs[1:], strict=True):
        yield from (_vector(names.sum, sums[row]), _vector(names.output, outputs[row]))
    yield from (_vector("E", [update.losses[row]]), "", backward)
    for names, errors in zip(symbols[::-1], update.errors[::-1], strict=True):
        yield _vector(names.error, errors[row])


def _batch(
    example: WorkedExample, update: WorkedUpdate, rows: Sequence[int], translate: Translator
) -> Iterator[str]:
    settings = example.settings
    reduction = settings.reduction if settings.uses("reduction") else "damped"
    columns = {
        translate("trace.row", row=row): own
        for row, own in zip(rows, update.row_gradients, strict=False)
    }
    columns[translate("trace.sum")] = update.summed
    if reduction == "mean":
        columns[translate("trace.mean")] = update.summed / len(rows)
    if settings.weight_decay:
        columns[translate("trace.decayed")] = update.gradient
    yield translate(f"trace.gradient.{reduction}")
    yield from _by_weight(example.network, columns, "∂")


def _changes(network: Network, update: WorkedUpdate, translate: Translator) -> Iterator[str]:
    columns = {translate("trace.old"): update.before, "Δ": update.after - update.before}
    columns[translate("trace.new")] = update.after
    columns |= {name: own for name, own in update.kept.items() if not isinstance(own, float)}
    yield from _by_weight(network, columns)
    if shared := {name: own for name, own in update.kept.items() if isinstance(own, float)}:
        yield from ("", translate("trace.kept"))
        yield from (_vector(name, [value]) for name, value in shared.items())


def _by_weight(network: Network, columns: Mapping[str, Floats], prefix: str = "") -> Iterator[str]:
    """A line for each weight and threshold, from the output layer down."""
    yield " " * 10 + "".join(" " * max(1, 14 - text_width(title)) + title for title in columns)
    matrices = network.matrices(np.array(list(columns.values())))
    for names, matrix in zip(_symbols(network)[::-1], matrices[::-1], strict=True):
        for unit in range(matrix.shape[2]):
            for source in range(1, matrix.shape[1]):
                yield _vector(
                    f"{prefix}{names.weight}[{source},{unit + 1}]", matrix[:, source, unit]
                )
            yield _vector(f"{prefix}{names.threshold}[{unit + 1}]", matrix[:, 0, unit])


def _symbols(network: Network) -> list[Symbols]:
    """Hidden layers after the first take primes. A radial unit has a centre and a width."""
    letters = ["α", "b", "e", *(("c", "lnβ") if network.activation == "rbf" else "vγ")]
    hidden = range(len(network.layers) - 1)
    return [
        *(Symbols(*(each + "′" * depth for each in letters)) for depth in hidden),
        Symbols(*"βŷgwθ"),
    ]


def _vector(symbol: str, values: Iterable[float]) -> str:
    return f"{symbol:10}" + "".join(f" {value:z13.9f}" for value in values)
