"""A network's shape, and its parameters as one flat vector.

In that vector each layer is a matrix: first a row of thresholds, and then the rows of its weights.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from bp.arrays import Floats, Mask
from bp.nn.activations import ACTIVATIONS
from bp.nn.image_layers import IMAGE_LAYERS
from bp.nn.layers import Dense, Layer, Parameters, Radial
from bp.nn.windows import Windows

Entry = TypeVar("Entry", bound=np.generic)


@dataclass(frozen=True)
class Network:
    """A feed-forward network. `sizes` counts its inputs, and then the units of each layer."""

    sizes: tuple[int, ...]
    activation: str
    output: str
    #: The first layers, if they see windows of an image.
    windows: tuple[Windows, ...] = ()

    @property
    def shapes(self) -> list[tuple[int, int]]:
        weights = [each.weight_shape for each in self.windows]
        weights += pairwise(self.sizes[len(self.windows) :])
        return [(1 + rows, columns) for rows, columns in weights]

    @cached_property
    def size(self) -> int:
        """How many weights and thresholds there are."""
        return sum(rows * columns for rows, columns in self.shapes)

    @property
    def connections(self) -> list[int]:
        """For each layer, counting a threshold as one, and a shared weight at each use."""
        windowed = [each.units * (each.fan_in + (each.kind != "pool")) for each in self.windows]
        return windowed + [math.prod(shape) for shape in self.shapes[len(self.windows) :]]

    @property
    def activations(self) -> list[str]:
        names = ["identity" if each.kind == "pool" else self.activation for each in self.windows]
        return [*names, *[self.activation] * (len(self.sizes) - len(names) - 2), self.output]

    @cached_property
    def layers(self) -> list[Layer]:
        layers: list[Layer] = [
            (Radial if name == "rbf" else Dense)(ACTIVATIONS[name]) for name in self.activations
        ]
        for depth, windows in enumerate(self.windows):
            layers[depth] = IMAGE_LAYERS[windows.kind](layers[depth].activation, windows)
        return layers

    @property
    def is_plain(self) -> bool:
        """Whether every unit takes a weighted sum of the whole layer below."""
        return all(isinstance(layer, Dense) for layer in self.layers)

    @cached_property
    def is_weight(self) -> Mask:
        """Which parameters are weights, and not thresholds."""
        return np.concatenate([np.arange(rows).repeat(units) > 0 for rows, units in self.shapes])

    def matrices(self, parameters: NDArray[Entry]) -> list[NDArray[Entry]]:
        """Views of each layer's matrix; leading axes, such as one over runs, are kept."""
        views, start = [], 0
        for shape in self.shapes:
            stop = start + math.prod(shape)
            views.append(parameters[..., start:stop].reshape(*parameters.shape[:-1], *shape))
            start = stop
        return views

    def split(self, parameters: Floats) -> list[Parameters]:
        """The arrays that `layers` work with. Leading axes are kept."""
        return [Parameters(m[..., 1:, :], m[..., :1, :]) for m in self.matrices(parameters)]

    def join(self, arrays: Sequence[Parameters]) -> Floats:
        """The reverse of `split`."""
        parameters = np.empty((*arrays[0].w.shape[:-2], self.size))
        for matrix, own in zip(self.matrices(parameters), arrays, strict=True):
            matrix[..., 1:, :], matrix[..., :1, :] = own
        return parameters

    def full_matrices(self, parameters: Floats) -> list[Floats]:
        """As `matrices`, but inputs × units for every layer that has weights, windowed or not."""
        matrices = self.matrices(parameters)
        for depth, windows in enumerate(self.windows):
            if (own := matrices[depth]).size:
                units = np.arange(windows.units)
                seen = windows.inputs.reshape(-1, windows.fan_in)[units // windows.filters].T
                full = np.zeros((*own.shape[:-2], 1 + self.sizes[depth], windows.units))
                full[..., np.vstack([0 * units, 1 + seen]), units] = own[..., units % own.shape[-1]]
                matrices[depth] = full
        return [matrix for matrix in matrices if matrix.size]
