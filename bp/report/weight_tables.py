"""A small network's weights as tables from which a reader can work out ŷ by hand."""

import numpy as np

from bp.data.encoding import MAX_DEVIATIONS, Encoder
from bp.data.table import Table
from bp.report import numbers
from bp.report.messages import Translator
from bp.report.tabulation import Cell, Grid
from bp.study.evaluate.estimates import Outcome

MAX_WEIGHTS = 400
DIGITS = 6


def weight_tables(outcome: Outcome, table: Table, translate: Translator) -> list[Grid]:
    """A table for each layer, with a column for each unit. Inputs and ŷ are in their own units."""
    network, example = outcome.network, outcome.example
    if example is None or network.size > MAX_WEIGHTS or not network.is_plain:
        return []
    encoder = example.encoder
    matrices = encoder.in_own_units(network.matrices(example.parameters))
    # An input far from 0, such as a year, nearly cancels against the threshold, and costs digits.
    offset = abs(encoder.scaler.centre * encoder.scaler.factor).max()
    digits = DIGITS + int(np.log10(max(1.0, offset)))
    grids, below = [], _inputs(encoder, table, digits, translate)
    for depth, matrix in enumerate(matrices, 1):
        last = depth == len(matrices)
        symbol = "ŷ" if last else "b" + "′" * (depth - 1)
        units = [f"{symbol}{unit + 1}" for unit in range(matrix.shape[1])]
        names = [*below, Cell(f"{translate('cell.threshold')} {'θ' if last else 'γ'}")]
        rows = [
            [name, *(Cell(numbers.exact(weight, digits)) for weight in row)]
            for name, row in zip(names, np.roll(matrix, -1, axis=0).tolist(), strict=True)
        ]
        function = Cell(network.output if last else network.activation)
        grids.append(
            Grid(
                ["", *units], [*rows, [Cell(translate("cell.function")), *[function] * len(units)]]
            )
        )
        below = [Cell(unit) for unit in units]
    return grids


def _inputs(encoder: Encoder, table: Table, digits: int, translate: Translator) -> list[Cell]:
    """Each input's name, with its categories' numbers and what a missing cell counts as."""
    scaler = encoder.scaler
    cells, scalings = (
        [],
        zip(
            scaler.means,
            scaler.unit / np.where(scaler.factor, scaler.factor, 1),
            scaler.knee,
            strict=True,
        ),
    )
    for feature, column in zip(encoder.schema.features, table.values.T, strict=True):
        codes = [
            f"{word} = {n:g}"
            for n, word in sorted(zip(feature.codes, feature.categories, strict=False))
        ]
        for name, (mean, spread, knee) in zip(feature.inputs, scalings, strict=False):
            missing = [translate("cell.if_missing", value=numbers.exact(mean, digits))]
            notes = codes + missing * bool(np.isnan(column).any())
            if knee < MAX_DEVIATIONS:
                limits = {
                    "low": mean - knee * spread,
                    "high": mean + knee * spread,
                    "spread": spread,
                }
                exact = {key: numbers.exact(value, digits) for key, value in limits.items()}
                notes.append(translate("cell.compressed", **exact))
            cells.append(Cell(name, ", ".join(notes)))
    return cells
