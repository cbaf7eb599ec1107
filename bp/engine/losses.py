"""The error of one row, and the penalties added to it."""

import sys

from bp.engine.activations import times_slope
from bp.engine.cells import cell, constant, reach
from bp.engine.elementary import clip, fma, log
from bp.engine.records import SOFTMAX, Recipe, Record, Wiring
from bp.engine.vector import Cells, Vector, inline, kernel

# A probability that has rounded to 0 costs what the smallest step from 1 would.
LEAST_PROBABILITY = sys.float_info.epsilon


@inline
def squared_distance(a: Cells, b: Cells, count: int) -> Vector:
    """Σ_j (a_j − b_j)², which is twice E_k for outputs and targets.  (5.4)"""
    total = constant(a, 0.0)
    for j in range(count):
        difference = cell(a, j) - cell(b, j)
        total = fma(difference, difference, total)
    return total


@kernel
def cross_entropy(row: Cells, y: Cells, layer: Record) -> Vector:
    """−Σ_j y_j log ŷ_j, and for sigmoid units − Σ_j (1 − y_j) log(1 − ŷ_j) besides."""
    y_hat, terms = row + layer.output, row + layer.error
    for j in range(0, layer.units, reach(row)):
        terms[j] = y[j] * log(clip(y_hat[j], LEAST_PROBABILITY, 1.0))
        if layer.activation != SOFTMAX:
            terms[j] += (1.0 - y[j]) * log(clip(1.0 - y_hat[j], LEAST_PROBABILITY, 1.0))
    total = constant(row, 0.0)
    for j in range(layer.units):
        total -= cell(terms, j)
    return total


@kernel
def add_hint_errors(row: Cells, pitch: int, layer: Record, recipe: Recipe) -> None:
    """Add to g the descent of λ Σ_j (ŷ_j(x) − ŷ_j(x′))², for a row and each twin below it."""
    for copy in range(1, recipe.copies):
        twin = row + copy * pitch
        for j in range(0, layer.units, reach(row)):
            twin[layer.error + j] = 0.0
        _pull(row, twin, layer, recipe.hint_weight)
        _pull(twin, row, layer, recipe.hint_weight)


@kernel
def _pull(row: Cells, towards: Cells, layer: Record, weight: float) -> None:
    y_hat, other, g = row + layer.output, towards + layer.output, row + layer.error
    mean = constant(row, 0.0)
    if layer.activation == SOFTMAX:
        for j in range(layer.units):
            mean += cell(y_hat, j) * (cell(other, j) - cell(y_hat, j))
    for j in range(0, layer.units, reach(row)):
        g[j] += 2 * weight * times_slope(layer.activation, y_hat[j], other[j] - y_hat[j] - mean)


@kernel
def decay_penalty(memory: Cells, wiring: Wiring, decay: float) -> Vector:
    """(λ/2) Σ w² over the free weights. Thresholds do not decay."""
    total = constant(memory, 0.0)
    for index in range(len(wiring.decaying)):
        weight = cell(memory, wiring.decaying[index])
        total = fma(weight, weight, total)
    return 0.5 * decay * total
