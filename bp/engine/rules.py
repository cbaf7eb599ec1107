"""Update rules. Each turns a descent, −∂E/∂w, into Δw, and may remember two numbers a weight."""

import math

from bp.engine.cells import cell, constant, reach
from bp.engine.constants import (
    ADAM_BETA1,
    ADAM_BETA2,
    ADAM_EPSILON,
    BOLD_GROW,
    BOLD_SHRINK,
    BOLD_TOLERANCE,
    RPROP_GROW,
    RPROP_LEAST,
    RPROP_MOST,
    RPROP_SHRINK,
)
from bp.engine.elementary import clip, if_above, sqrt
from bp.engine.records import (
    ADAM,
    ADAPTIVE,
    BOLD_DRIVER,
    DESCENT,
    ETA,
    FIRST,
    GRADIENT,
    PERCEPTRON,
    RPROP,
    SECOND,
    Recipe,
    Wiring,
)
from bp.engine.vector import Cells, Vector, inline, kernel


@inline
def plain(descent: Vector, eta: Vector) -> Vector:
    """Δw = −η ∂E/∂w.  (5.2), (5.6)"""
    return eta * descent


@inline
def momentum(descent: Vector, eta: Vector, alpha: float, last_change: Cells) -> Vector:
    """Δw(t) = −η ∂E/∂w + α Δw(t−1)."""
    last_change[0] = plain(descent, eta) + alpha * last_change[0]
    return last_change[0]


@inline
def rprop(descent: Vector, eta: Vector, last_descent: Cells, last_size: Cells) -> Vector:
    """iRprop−: a weight's step starts at η, grows while its sign holds, and shrinks on a flip."""
    agreement = descent * last_descent[0]
    factor = if_above(agreement, 0.0, RPROP_GROW, if_above(0.0, agreement, RPROP_SHRINK, 1.0))
    size = clip(factor * if_above(last_size[0], 0.0, last_size[0], eta), RPROP_LEAST, RPROP_MOST)
    descent = if_above(0.0, agreement, 0.0, descent)
    last_descent[0], last_size[0] = descent, size
    return if_above(descent, 0.0, size, if_above(0.0, descent, 0.0 - size, 0.0))


@inline
def adam(descent: Vector, corrected_eta: Vector, mean: Cells, square: Cells) -> Vector:
    """Δw = η_t m / (√v + ε), the form at the end of section 2 of Kingma and Ba."""
    m = ADAM_BETA1 * mean[0] + (1 - ADAM_BETA1) * descent
    v = ADAM_BETA2 * square[0] + (1 - ADAM_BETA2) * (descent * descent)
    mean[0], square[0] = m, v
    return corrected_eta * m / (sqrt(v) + ADAM_EPSILON)


@kernel
def adapted_eta(recipe: Recipe, eta: float, loss: float, last_loss: float) -> tuple[float, bool]:
    """The next epoch's η, and whether to undo this epoch's step."""
    if recipe.rule == ADAPTIVE:
        return eta + (recipe.raise_by if loss < last_loss else -recipe.lower_by * eta), False
    if loss <= BOLD_TOLERANCE * last_loss:
        return eta * (BOLD_GROW if loss < last_loss else 1.0), False
    return eta * BOLD_SHRINK, True


@inline
def update(
    memory: Cells, wiring: Wiring, recipe: Recipe, rows: int, step: int, summed: bool
) -> None:
    """Move every weight by update number `step`, which saw `rows` rows.

    The descent is the `summed` one, or else that of the tile's only row, formed on the fly.
    """
    eta = cell(memory + wiring.map.gauges, ETA)
    rule, alpha, slot = recipe.rule, recipe.alpha, wiring.map.slot
    if rule == ADAM:
        eta *= math.sqrt(1 - ADAM_BETA2 ** float(step)) / (1 - ADAM_BETA1 ** float(step))
    share = 1 / rows if recipe.mean else 1.0
    decay = recipe.decay * rows * share
    # Spelling out the commonest case lets the compiler give it a loop with no branches.
    if rule in (PERCEPTRON, GRADIENT, ADAPTIVE) and alpha == 0 and decay == 0:
        _move(memory, wiring, summed, share, eta, slot, GRADIENT, 0.0, 0.0)
    else:
        _move(memory, wiring, summed, share, eta, slot, rule, alpha, decay)


@inline
def _move(
    memory: Cells,
    wiring: Wiring,
    summed: bool,
    share: float,
    eta: Vector,
    slot: int,
    rule: int,
    alpha: float,
    decay: float,
) -> None:
    row = memory + wiring.map.tile
    for index in range(len(wiring.layers)):
        layer = wiring.layers[index]
        below, errors, weights = row + layer.source, row + layer.error, memory + layer.weights
        units, pitch = layer.units, layer.pitch
        for i in range(1 + layer.inputs):
            w = weights + i * pitch
            factor = constant(w, share) if summed else cell(below, i)
            terms = w + DESCENT * slot if summed else errors
            for j in range(0, units, reach(w)):
                descent = factor * terms[j]  # g_j b_h or e_h x_i  (5.11), (5.13)
                if decay > 0 and i > 0:
                    descent -= decay * w[j]
                first, second = w + (FIRST * slot + j), w + (SECOND * slot + j)
                if alpha > 0:
                    change = momentum(descent, eta, alpha, first)
                elif rule == ADAM:
                    change = adam(descent, eta, first, second)
                elif rule == RPROP:
                    change = rprop(descent, eta, first, second)
                else:
                    change = plain(descent, eta)
                if rule == BOLD_DRIVER:
                    first[0] = w[j]  # to undo the step from
                w[j] += change  # (5.5)
