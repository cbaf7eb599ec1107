"""Ways to connect a layer of units to the layer below.

In each, x holds the layer's inputs and `error` its units' error terms, which the book calls g or e.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bp.arrays import Floats, Indices
from bp.nn.activations import Activation


class Parameters(NamedTuple):
    """A layer's weights and thresholds, or anything of their shape, such as their gradient."""

    w: Floats
    theta: Floats


@dataclass(frozen=True)
class Dense:
    """Every unit sees every input. w is inputs × units."""

    activation: Activation

    def net_input(self, x: Floats, w: Floats, theta: Floats) -> Floats:
        return x @ w - theta

    def gradient(self, x: Floats, error: Floats) -> Parameters:
        """∂E/∂w and ∂E/∂θ, summed over the rows."""
        w_gradient = -(x.T @ error)  # (5.11), (5.13)
        theta_gradient = error.sum(axis=0, keepdims=True)  # (5.12), (5.14)
        return Parameters(w_gradient, theta_gradient)


@dataclass(frozen=True)
class Windows:
    """`filters` units at each position of a square window over an image, filter by filter."""

    image: tuple[int, int]
    side: int
    stride: int
    filters: int
    shared: bool

    @property
    def grid(self) -> tuple[int, int]:
        height, width = ((length - self.side) // self.stride + 1 for length in self.image)
        return height, width

    @property
    def units(self) -> int:
        return self.filters * math.prod(self.grid)

    @cached_property
    def pixels(self) -> Indices:
        """For each position of the window, the numbers of the pixels under it."""
        numbers = np.arange(math.prod(self.image)).reshape(self.image)
        views = np.lib.stride_tricks.sliding_window_view(numbers, (self.side, self.side))
        return views[:: self.stride, :: self.stride].reshape(-1, self.side**2)


@dataclass(frozen=True)
class Convolution:
    """A filter has the same weights at every position. w is pixels in a window × filters.

    This is a dense layer applied to every window, as if each were a row of its own.
    """

    activation: Activation
    windows: Windows

    def net_input(self, x: Floats, w: Floats, theta: Floats) -> Floats:
        by_position = (self._patches(x) @ w - theta).reshape(-1, self.windows.units)
        return by_position[:, self._unit_order.argsort()]

    def gradient(self, x: Floats, error: Floats) -> Parameters:
        by_patch = error[:, self._unit_order].reshape(-1, self.windows.filters)
        return Dense(self.activation).gradient(self._patches(x), by_patch)

    def _patches(self, x: Floats) -> Floats:
        return x[:, self.windows.pixels.ravel()].reshape(-1, self.windows.side**2)

    @property
    def _unit_order(self) -> Indices:
        """The units position by position, rather than filter by filter."""
        return np.arange(self.windows.units).reshape(self.windows.filters, -1).T.ravel()


@dataclass(frozen=True)
class LocallyConnected:
    """Each unit has weights of its own for one window. w is one row of them all, unit by unit."""

    activation: Activation
    windows: Windows

    def net_input(self, x: Floats, w: Floats, theta: Floats) -> Floats:
        products = (self._seen(x) * w).reshape(-1, self.windows.side**2)
        return np.sum(products, axis=1, keepdims=True).reshape(-1, self.windows.units) - theta

    def gradient(self, x: Floats, error: Floats) -> Parameters:
        unit_of_weight = np.arange(self.windows.units).repeat(self.windows.side**2)
        w_gradient = -(self._seen(x) * error[:, unit_of_weight]).sum(axis=0, keepdims=True)
        return Parameters(w_gradient, error.sum(axis=0, keepdims=True))

    def _seen(self, x: Floats) -> Floats:
        """The pixel that each weight multiplies."""
        return x[:, np.tile(self.windows.pixels.ravel(), self.windows.filters)]


Layer = Dense | Convolution | LocallyConnected
