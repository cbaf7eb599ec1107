"""A row's error E_k, and the penalties that can be added to it.

Each loss gives a term for every row and output. A row's terms sum to its E_k.
"""

import sys

import numpy as np

from bp.arrays import Floats

# A probability that has rounded to 0 costs what the smallest step from 1 would.
LEAST_PROBABILITY = sys.float_info.epsilon


def squared_error(y_hat: Floats, y: Floats) -> Floats:
    return 0.5 * (y_hat - y) ** 2  # (5.4)


def cross_entropy(y_hat: Floats, y: Floats) -> Floats:
    """For softmax outputs, which share one probability among the classes."""
    return -y * np.log(np.maximum(y_hat, LEAST_PROBABILITY))


def binary_cross_entropy(y_hat: Floats, y: Floats) -> Floats:
    """For sigmoid outputs, each of which is a probability of its own."""
    return cross_entropy(y_hat, y) + cross_entropy(1 - y_hat, 1 - y)


def loss_terms(loss: str, output: str, y_hat: Floats, y: Floats) -> Floats:
    if loss == "squared":
        return squared_error(y_hat, y)
    return cross_entropy(y_hat, y) if output == "softmax" else binary_cross_entropy(y_hat, y)


def decay_penalty(w: Floats, strength: Floats | float, axis: int | None = None) -> Floats:
    """Weight decay, for weights but not for thresholds."""
    return 0.5 * strength * (w * w).sum(axis=axis)


def decay_gradient(w: Floats, strength: Floats | float) -> Floats:
    return strength * w


def hint_penalty(y_hat: Floats, twin: Floats, strength: Floats | float) -> Floats:
    """The cost of answering differently for a row and its twin, which should look the same."""
    return strength * (y_hat - twin) ** 2


def hint_error(y_hat: Floats, twin: Floats, strength: Floats | float) -> Floats:
    """Minus the hint penalty's derivative by `y_hat`."""
    return 2 * strength * (twin - y_hat)
