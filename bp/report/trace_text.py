"""A worked update as text, in the book's symbols."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bp.arrays import Floats
from bp.engine.worked_example import WorkedUpdate
from bp.nn.layers import Parameters

MAX_ROWS_SHOWN = 20


class Symbols(NamedTuple):
    """The book's letters for one layer."""

    sum: str
    output: str
    error: str
    weight: str
    threshold: str


def as_text(update: WorkedUpdate, rows: Sequence[int], asked: int) -> str:
    """`rows` are the numbers of the batch's rows. A long batch shows only the `asked` one."""
    settings, depth = update.settings, len(update.before)
    symbols = [_symbols(layer, depth) for layer in range(1, depth + 1)]
    shape = "-".join(map(str, update.network.sizes))
    lines = [f"{shape} network, rule {settings.rule}, η = {settings.eta:g}"]
    for index, row in enumerate(rows):
        if len(rows) <= MAX_ROWS_SHOWN or row == asked:
            lines += ["", *[f"Row {row}"] * (len(rows) > 1), *_passes(update, index, symbols)]
    if len(rows) > 1:
        lines += [
            "",
            f"One update takes the {settings.reduction} over rows {rows[0]} to {rows[-1]}.",
        ]
        lines += ["Their mean error (5.16)", _vector("E", [update.losses.mean()])]
    lines += ["", "Update (5.11) to (5.14); [i,h] is the weight from i to h"]
    lines.append(f"{'':10}{'old':>14}{'Δ':>14}{'new':>14}")
    for layer in reversed(range(depth)):
        lines += _changes(symbols[layer], update.before[layer], update.after[layer])
    return "\n".join([*lines, "", "After the update", _vector("E", [update.losses_after.mean()])])


def _passes(update: WorkedUpdate, row: int, symbols: Sequence[Symbols]) -> Iterator[str]:
    yield from (_vector("x", update.outputs[0][row]), _vector("y", update.y[row]))
    yield from ("", "Forward (5.3)")
    for names, sums, outputs in zip(symbols, update.sums, update.outputs[1:], strict=True):
        yield from (_vector(names.sum, sums[row]), _vector(names.output, outputs[row]))
    yield from (_vector("E", [update.losses[row]]), "", "Backward (5.10), (5.15)")
    for names, errors in zip(symbols[::-1], update.errors[::-1], strict=True):
        yield _vector(names.error, errors[row])


def _symbols(layer: int, depth: int) -> Symbols:
    """Hidden layers after the first take primes."""
    if layer == depth:
        return Symbols(*"βŷgwθ")
    return Symbols(*(letter + "′" * (layer - 1) for letter in "αbevγ"))


def _vector(symbol: str, values: Sequence[float] | Floats) -> str:
    return f"{symbol:10}" + "".join(f" {value:z13.9f}" for value in values)


def _changes(names: Symbols, old: Parameters, new: Parameters) -> Iterator[str]:
    inputs, units = old.w.shape
    for unit in range(units):
        rows = [*(f"{names.weight}[{i + 1},{unit + 1}]" for i in range(inputs))]
        rows.append(f"{names.threshold}[{unit + 1}]")
        befores, afters = (np.append(each.w[:, unit], each.theta[:, unit]) for each in (old, new))
        for name, before, after in zip(rows, befores, afters, strict=True):
            yield _vector(name, [before, after - before, after])
