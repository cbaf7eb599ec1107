"""The network that some settings describe, and the weights that its runs start from."""

import math
from itertools import pairwise

import numpy as np

from bp.arrays import Floats
from bp.engine.settings import Settings
from bp.errors import InputError
from bp.nn.layers import Windows
from bp.nn.network import ABSENT, Network

MAX_WEIGHTS = 5_000_000
MAX_WEIGHTS_AT_ONCE = 100_000_000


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
    hidden = tuple(units * settings.ensemble for units in hidden)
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
