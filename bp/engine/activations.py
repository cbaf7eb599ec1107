"""Activation functions and their slopes."""

from bp.engine.cells import cell, constant, reach
from bp.engine.elementary import exp, if_above, sigmoid, tanh
from bp.engine.records import RELU, SIGMOID, SOFTMAX, STEP, TANH
from bp.engine.vector import Cells, Vector, inline


@inline
def activate(kind: int, units: Cells, count: int) -> None:
    """Turn the net inputs of a row of units into their outputs, in place."""
    each = range(0, count, reach(units))
    if kind == SIGMOID:
        for j in each:
            units[j] = sigmoid(units[j])
    elif kind == TANH:
        for j in each:
            units[j] = tanh(units[j])
    elif kind == RELU:
        for j in each:
            units[j] = if_above(0.0, units[j], 0.0, units[j])
    elif kind == STEP:
        for j in each:
            units[j] = if_above(units[j], 0.0, 1.0, 0.0)
    elif kind == SOFTMAX:
        _softmax(units, count)


@inline
def _softmax(units: Cells, count: int) -> None:
    top = cell(units, 0)
    for j in range(1, count):
        top = if_above(cell(units, j), top, cell(units, j), top)
    for j in range(0, count, reach(units)):
        units[j] = exp(units[j] - top)
    total = constant(units, 0.0)
    for j in range(count):
        total += cell(units, j)
    for j in range(0, count, reach(units)):
        units[j] = units[j] / total


@inline
def times_slope(kind: int, output: Vector, error: Vector) -> Vector:
    """f′ · error, with f′ written in terms of the unit's output.

    The perceptron rule treats a step as if its slope were 1. For softmax this is the diagonal
    factor, and the caller has already subtracted the weighted mean error.
    """
    if kind == SIGMOID:
        return output * (1.0 - output) * error  # (5.9)
    if kind == TANH:
        return (1.0 - output * output) * error
    if kind == RELU:
        return if_above(output, 0.0, error, 0.0)
    if kind == SOFTMAX:
        return output * error
    return error
