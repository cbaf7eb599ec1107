"""A network's shape and its starting weights.

Parameters are one flat vector. Each layer is a matrix with a column for each unit: first a row of
thresholds, which the book treats as weights from a dummy input fixed at −1, then a row per input.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from bp.arrays import Floats, Indices
from bp.engine.settings import Settings
from bp.errors import InputError

Entry = TypeVar("Entry", bound=np.generic)

MAX_WEIGHTS = 5_000_000
MAX_WEIGHTS_AT_ONCE = 100_000_000
ABSENT = -1


@dataclass(frozen=True)
class Windows:
    """A first hidden layer of `filters` units at each position of a window over the image."""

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

    def ties(self) -> Indices:
        """For each entry of the layer's matrix, the free parameter it equals, or ABSENT."""
        units = np.arange(self.units)
        filter_of, down, across = np.unravel_index(units, (self.filters, *self.grid))
        pixels = np.arange(math.prod(self.image)).reshape(self.image)
        corners = pixels[down * self.stride, across * self.stride]
        window = pixels[: self.side, : self.side].reshape(-1, 1)
        rows = np.vstack([np.zeros_like(units), 1 + corners + window])
        owners = filter_of if self.shared else units
        ties = np.full((1 + pixels.size, self.units), ABSENT)
        ties[rows, units] = owners * len(rows) + np.arange(len(rows))[:, None]
        return ties.ravel()


@dataclass(frozen=True)
class Network:
    """`sizes` runs from the inputs to the outputs."""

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
        first = self.windows.ties()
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


def design(
    settings: Settings, inputs: int, outputs: int, image: tuple[int, int] | None = None
) -> Network:
    """The network that `settings` describe, or an error if it cannot be built."""
    if image is None and (settings.connections != "full" or settings.hint != "none"):
        raise InputError("local or shared connections and hints need images, such as digits")
    windows = None
    if image is not None and settings.connections != "full":
        if settings.window > min(image):
            raise InputError(f"window={settings.window} does not fit a {image[0]}×{image[1]} image")
        shared = settings.connections == "shared"
        windows = Windows(image, settings.window, settings.stride, settings.filters, shared)
    hidden = (windows.units, *settings.hidden) if windows else settings.hidden
    network = Network((inputs, *hidden, outputs), settings.activation, settings.output, windows)
    if network.size > MAX_WEIGHTS:
        raise InputError(
            f"hidden={list(hidden)} gives {network.size:,} weights; the limit is {MAX_WEIGHTS:,}"
        )
    if settings.weights is not None:
        _given_parameters(network, settings)
    return network


def check_room(network: Network, runs: int, advice: str = "lower seeds or hidden") -> None:
    if runs * network.size > MAX_WEIGHTS_AT_ONCE:
        raise InputError(
            f"{runs:,} networks of {network.size:,} weights are past the limit of "
            f"{MAX_WEIGHTS_AT_ONCE:,} weights in all; {advice}"
        )


def starting_parameters(network: Network, settings: Settings, runs: range) -> Floats:
    """A row for each run. Run k's weights depend on the root seed, k and the shape alone."""
    if settings.weights is not None:
        return np.tile(_given_parameters(network, settings), (len(runs), 1))
    stream = np.random.PCG64(settings.seed).advance(runs.start * network.size)
    parameters = np.random.Generator(stream).uniform(-1, 1, (len(runs), network.size))
    if network.windows:
        parameters = np.where(network.ties == ABSENT, 0.0, parameters.take(network.ties, axis=1))
    for layer, matrix in enumerate(network.matrices(parameters)):
        fan = network.sizes[layer] + network.sizes[layer + 1]
        if network.windows and layer == 0:
            fan = network.windows.side**2 + network.windows.filters
        matrix *= math.sqrt(6 / fan) if settings.init == "glorot" else settings.init
    return parameters


def _given_parameters(network: Network, settings: Settings) -> Floats:
    layers = list(zip(settings.thresholds or (), settings.weights or (), strict=False))
    rows = [row for thresholds, weights in layers for row in (thresholds, *weights)]
    given = [[len(row) for row in (thresholds, *weights)] for thresholds, weights in layers]
    fits = len(settings.weights or ()) == len(settings.thresholds or ())
    if not fits or given != [[units] * height for height, units in network.shapes]:
        wanted = ", ".join(f"{inputs}×{units}" for inputs, units in pairwise(network.sizes))
        raise InputError(f"weights must be matrices of {wanted}, with a threshold for each column")
    parameters = np.concatenate(rows)
    if not np.isfinite(parameters).all():
        raise InputError("weights and thresholds must be finite numbers")
    return parameters
