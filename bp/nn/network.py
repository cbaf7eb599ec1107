"""A network's shape, and its parameters as one flat vector.

In that vector each layer is a full matrix with a column for each unit: first a row of thresholds,
and then a row for each input. A windowed layer has zeros where it has no connection.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from bp.arrays import Floats, Indices
from bp.nn.activations import ACTIVATIONS
from bp.nn.layers import Convolution, Dense, Layer, LocallyConnected, Parameters, Windows

Entry = TypeVar("Entry", bound=np.generic)
ABSENT = -1


@dataclass(frozen=True)
class Network:
    """A feed-forward network. `sizes` counts its inputs, and then the units of each layer."""

    sizes: tuple[int, ...]
    activation: str
    output: str
    windows: Windows | None = None

    @property
    def shapes(self) -> list[tuple[int, int]]:
        return [(1 + inputs, units) for inputs, units in pairwise(self.sizes)]

    @cached_property
    def size(self) -> int:
        return sum(rows * columns for rows, columns in self.shapes)

    @cached_property
    def ties(self) -> Indices:
        """For each parameter, the free parameter it equals, or ABSENT."""
        if self.windows is None:
            return np.arange(self.size)
        first = _window_ties(self.windows)
        return np.concatenate([first, first.max() + 1 + np.arange(self.size - first.size)])

    @property
    def free_parameters(self) -> int:
        return int(self.ties.max()) + 1

    def matrices(self, parameters: NDArray[Entry]) -> list[NDArray[Entry]]:
        """Views of each layer's matrix; leading axes, such as one over runs, are kept."""
        views, start = [], 0
        for shape in self.shapes:
            stop = start + math.prod(shape)
            views.append(parameters[..., start:stop].reshape(*parameters.shape[:-1], *shape))
            start = stop
        return views

    @cached_property
    def layers(self) -> list[Layer]:
        names = [*[self.activation] * (len(self.shapes) - 1), self.output]
        layers: list[Layer] = [Dense(ACTIVATIONS[name]) for name in names]
        if self.windows:
            kind = Convolution if self.windows.shared else LocallyConnected
            layers[0] = kind(layers[0].activation, self.windows)
        return layers

    def split(self, parameters: Floats) -> list[Parameters]:
        """The arrays that `layers` work with. Leading axes, such as one over runs, are kept."""
        arrays = [Parameters(m[..., 1:, :], m[..., :1, :]) for m in self.matrices(parameters)]
        if self.windows:
            w, theta = self._window_places
            arrays[0] = Parameters(parameters[..., w], parameters[..., theta])
        return arrays

    def join(self, arrays: Sequence[Parameters]) -> Floats:
        """The reverse of `split`."""
        parameters = np.zeros((*arrays[0].w.shape[:-2], self.size))
        for layer, (matrix, own) in enumerate(zip(self.matrices(parameters), arrays, strict=True)):
            if layer == 0 and self.windows:
                w, theta = self._window_places
                free = np.zeros((*parameters.shape[:-1], self.ties[w].max() + 1))
                free[..., self.ties[w]], free[..., self.ties[theta]] = own
                ties = self.matrices(self.ties)[0]
                matrix[..., ties != ABSENT] = free[..., ties[ties != ABSENT]]
            else:
                matrix[..., 1:, :], matrix[..., :1, :] = own
        return parameters

    @cached_property
    def _window_places(self) -> tuple[Indices, Indices]:
        """Where in the flat vector a windowed layer's own weights and thresholds first stand."""
        assert self.windows
        free, firsts = np.unique(self.matrices(self.ties)[0], return_index=True)
        places = firsts[free != ABSENT].reshape(-1, 1 + self.windows.side**2)
        w = places[:, 1:].T if self.windows.shared else places[:, 1:].reshape(1, -1)
        return w, places[:, :1].T


def _window_ties(windows: Windows) -> Indices:
    units, positions = np.arange(windows.units), len(windows.pixels)
    rows = np.vstack([np.zeros_like(units), 1 + windows.pixels[units % positions].T])
    owners = units // positions if windows.shared else units
    ties = np.full((1 + math.prod(windows.image), windows.units), ABSENT)
    ties[rows, units] = owners * len(rows) + np.arange(len(rows))[:, None]
    return ties.ravel()
