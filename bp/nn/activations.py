"""Activation functions, each with the step that carries an error back through it.

`backward(b, error)` is f′ · error, with the slope f′ written in terms of the unit's output b.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bp.arrays import Floats


def sigmoid(z: Floats) -> Floats:
    return 1 / (1 + np.exp(-z))


def sigmoid_backward(b: Floats, error: Floats) -> Floats:
    return b * (1 - b) * error  # (5.9)


def tanh_backward(b: Floats, error: Floats) -> Floats:
    return (1 - b * b) * error


def relu(z: Floats) -> Floats:
    return np.maximum(z, 0)


def relu_backward(b: Floats, error: Floats) -> Floats:
    return np.where(b > 0, error, 0)


def identity(z: Floats) -> Floats:
    return z


def identity_backward(b: Floats, error: Floats) -> Floats:
    return error


def exp_backward(b: Floats, error: Floats) -> Floats:
    return b * error


def step(z: Floats) -> Floats:
    return np.where(z > 0, 1.0, 0.0)


def softmax(z: Floats) -> Floats:
    powers = np.exp(z - z.max(axis=-1, keepdims=True))  # the shift prevents overflow
    return powers / np.sum(powers, axis=-1, keepdims=True)


def softmax_backward(b: Floats, error: Floats) -> Floats:
    return b * (error - np.sum(b * error, axis=-1, keepdims=True))


class Activation(NamedTuple):
    forward: Callable[[Floats], Floats]
    backward: Callable[[Floats, Floats], Floats]


ACTIVATIONS = {
    "sigmoid": Activation(sigmoid, sigmoid_backward),
    "tanh": Activation(np.tanh, tanh_backward),
    "relu": Activation(relu, relu_backward),
    # A radial unit's net input is −β ‖x − c‖², which this turns into a Gaussian bump.
    "rbf": Activation(np.exp, exp_backward),
    "identity": Activation(identity, identity_backward),
    "linear": Activation(identity, identity_backward),
    # A step has no useful slope. Taking it as 1 gives the perceptron rule (5.2).
    "step": Activation(step, identity_backward),
    "softmax": Activation(softmax, softmax_backward),
}
