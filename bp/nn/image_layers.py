"""Layers whose units each see a window of an image: shared weights, local ones, and pooling.

`np.take(x, numbers, axis=1)` lists some inputs of each row, and costs nothing once it is compiled.
So each layer's cost follows its connections.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bp.arrays import Floats, Indices
from bp.nn.activations import Activation
from bp.nn.layers import Dense, Layer, Parameters
from bp.nn.windows import Windows


@dataclass(frozen=True)
class Convolution:
    """A filter has the same weights at every position. w is inputs in a window × filters.

    This is a dense layer applied to every window, as if each were a row of its own.
    """

    activation: Activation
    windows: Windows

    def net_input(self, x: Floats, own: Parameters) -> Floats:
        by_window = Dense(self.activation).net_input(self._patches(x), own)
        return by_window.reshape(-1, self.windows.units)

    def gradient(self, x: Floats, own: Parameters, error: Floats) -> Parameters:
        by_window = error.reshape(-1, self.windows.filters)
        return Dense(self.activation).gradient(self._patches(x), own, by_window)

    def pass_back(self, x: Floats, own: Parameters, b: Floats, error: Floats) -> Floats:
        by_window = error.reshape(-1, self.windows.filters) @ own.w.T
        return _summed_by_input(x, self.windows.inputs.ravel(), by_window)

    def _patches(self, x: Floats) -> Floats:
        return np.take(x, self.windows.inputs.ravel(), axis=1).reshape(-1, self.windows.fan_in)


@dataclass(frozen=True)
class LocallyConnected:
    """Each unit has weights of its own for one window. w is inputs in a window × units."""

    activation: Activation
    windows: Windows

    def net_input(self, x: Floats, own: Parameters) -> Floats:
        fan_in, units = own.w.shape
        products = np.take(x, self._input_of_weight, axis=1) * own.w.reshape(1, -1)
        unit_by_unit = np.arange(fan_in * units).reshape(fan_in, units).T.ravel()
        by_unit = np.take(products, unit_by_unit, axis=1).reshape(-1, fan_in)
        return by_unit.sum(axis=1, keepdims=True).reshape(-1, units) - own.theta

    def gradient(self, x: Floats, own: Parameters, error: Floats) -> Parameters:
        seen = np.take(x, self._input_of_weight, axis=1)
        summed = (seen * np.take(error, self._unit_of_weight, axis=1)).sum(axis=0, keepdims=True)
        return Parameters(-summed.reshape(*own.w.shape), error.sum(axis=0, keepdims=True))

    def pass_back(self, x: Floats, own: Parameters, b: Floats, error: Floats) -> Floats:
        shares = np.take(error, self._unit_of_weight, axis=1) * own.w.reshape(1, -1)
        return _summed_by_input(x, self._input_of_weight, shares)

    @cached_property
    def _input_of_weight(self) -> Indices:
        by_position = self.windows.inputs.reshape(-1, self.windows.fan_in)
        return by_position.repeat(self.windows.filters, axis=0).T.ravel()

    @cached_property
    def _unit_of_weight(self) -> Indices:
        return np.tile(np.arange(self.windows.units), self.windows.fan_in)


@dataclass(frozen=True)
class MaxPooling:
    """Each unit passes on the largest input in its window, so it ignores where exactly that was.

    The windows cover the image without overlapping. There are no weights.
    """

    activation: Activation
    windows: Windows

    def net_input(self, x: Floats, own: Parameters) -> Floats:
        return self._by_unit(x).max(axis=1, keepdims=True).reshape(-1, self.windows.units)

    def gradient(self, x: Floats, own: Parameters, error: Floats) -> Parameters:
        return own

    def pass_back(self, x: Floats, own: Parameters, b: Floats, error: Floats) -> Floats:
        """The error goes to the largest input. Inputs that tie, as on a blank margin, share it."""
        winners = (self._by_unit(x) == b.reshape(-1, 1)).sum(axis=1, keepdims=True)
        share = (error.reshape(-1, 1) / winners).reshape(-1, self.windows.units)
        owner = self._inputs_of_unit.ravel().argsort() // self.windows.fan_in
        return np.where(x == np.take(b, owner, axis=1), np.take(share, owner, axis=1), 0)

    def _by_unit(self, x: Floats) -> Floats:
        return np.take(x, self._inputs_of_unit.ravel(), axis=1).reshape(-1, self.windows.fan_in)

    @cached_property
    def _inputs_of_unit(self) -> Indices:
        return self.windows.inputs.mT.reshape(self.windows.units, -1)


def _summed_by_input(x: Floats, inputs: Indices, shares: Floats) -> Floats:
    """The reverse of `np.take`. Windows overlap, so an input gets several shares of the error."""
    total = np.zeros_like(x)
    np.add.at(total, (slice(None), inputs), shares.reshape(-1, len(inputs)))  # type: ignore[arg-type]
    return total


IMAGE_LAYERS: dict[str, Callable[[Activation, Windows], Layer]] = {
    "shared": Convolution,
    "local": LocallyConnected,
    "pool": MaxPooling,
}
