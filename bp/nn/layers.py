"""Layers in which every unit sees every input. image_layers.py has those for pictures.

In each, x holds the layer's inputs and `error` its units' error terms, which the book calls g or e.
`.mT` is the transpose. Unlike `.T`, it also works on a stack of matrices, one for each network.
"""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from bp.arrays import Floats
from bp.nn.activations import Activation


class Parameters(NamedTuple):
    """A layer's weights and thresholds, or anything of their shape, such as their gradient."""

    w: Floats
    theta: Floats


class Layer(Protocol):
    """What backpropagation needs from a layer."""

    @property
    def activation(self) -> Activation: ...

    def net_input(self, x: Floats, own: Parameters) -> Floats:
        """What each unit's activation function is applied to."""

    def gradient(self, x: Floats, own: Parameters, error: Floats) -> Parameters:
        """∂E/∂w and ∂E/∂θ, summed over the rows."""

    def pass_back(self, x: Floats, own: Parameters, b: Floats, error: Floats) -> Floats:
        """−∂E/∂x, from which the layer below gets its error terms. b is this layer's output."""


@dataclass(frozen=True)
class Dense:
    """The book's layer of M-P neurons. w is inputs × units."""

    activation: Activation

    def net_input(self, x: Floats, own: Parameters) -> Floats:
        return x @ own.w - own.theta

    def gradient(self, x: Floats, own: Parameters, error: Floats) -> Parameters:
        w_gradient = -(x.mT @ error)  # (5.11), (5.13)
        theta_gradient = error.sum(axis=-2, keepdims=True)  # (5.12), (5.14)
        return Parameters(w_gradient, theta_gradient)

    def pass_back(self, x: Floats, own: Parameters, b: Floats, error: Floats) -> Floats:
        return error @ own.w.mT  # the sum in (5.15)


@dataclass(frozen=True)
class Radial:
    """Units that answer to the distance from a centre: exp(−β ‖x − c‖²), as in (5.19).

    A unit's column of w is its centre c, and its θ is ln β, so that β stays positive.
    """

    activation: Activation

    def net_input(self, x: Floats, own: Parameters) -> Floats:
        c, beta = own.w, np.exp(own.theta)
        lengths = np.sum(x * x, axis=-1, keepdims=True) + np.sum(c * c, axis=-2, keepdims=True)
        return -beta * (lengths - 2 * (x @ c))

    def gradient(self, x: Floats, own: Parameters, error: Floats) -> Parameters:
        pull = 2 * np.exp(own.theta) * error
        c_gradient = own.w * pull.sum(axis=-2, keepdims=True) - x.mT @ pull
        theta_gradient = -(error * self.net_input(x, own)).sum(axis=-2, keepdims=True)
        return Parameters(c_gradient, theta_gradient)

    def pass_back(self, x: Floats, own: Parameters, b: Floats, error: Floats) -> Floats:
        pull = 2 * np.exp(own.theta) * error
        return pull @ own.w.mT - x * pull.sum(axis=-1, keepdims=True)
