"""The network that some settings describe, and the weights that its runs start from."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from bp.arrays import Floats
from bp.engine.settings import WINDOW_KEYS, Settings
from bp.errors import InputError
from bp.nn.network import Network
from bp.nn.windows import Windows

MAX_WEIGHTS, MAX_CONNECTIONS = 5_000_000, 50_000_000
MAX_WEIGHTS_AT_ONCE = 100_000_000


def design(
    settings: Settings, inputs: int, outputs: int, image: tuple[int, int] | None = None
) -> Network:
    """The network that `settings` describe, or an error if it cannot be built."""
    if image is None and (settings.connections != "full" or settings.hint != "none"):
        raise InputError(
            "local or shared connections and hints need images; give image=[HEIGHT,WIDTH] "
            "for a table of pixels, or give bp.train rows × height × width"
        )
    windows = tuple(_windows(settings, image)) if image and settings.connections != "full" else ()
    hidden = (*(each.units for each in windows), *settings.hidden)
    hidden = tuple(units * settings.ensemble for units in hidden)
    network = Network((inputs, *hidden, outputs), settings.activation, settings.output, windows)
    if network.size > MAX_WEIGHTS:
        raise InputError(
            f"hidden={list(hidden)} gives {network.size:,} weights; the limit is {MAX_WEIGHTS:,}"
        )
    if sum(network.connections) > MAX_CONNECTIONS or sum(network.sizes) > MAX_WEIGHTS:
        raise InputError(
            f"{sum(hidden):,} units with {sum(network.connections):,} connections are past the "
            f"limit of {MAX_WEIGHTS:,} and {MAX_CONNECTIONS:,}; lower filters, or raise pool"
        )
    if settings.weights is not None:
        _given_parameters(network, settings)
    return network


def _windows(settings: Settings, size: tuple[int, int]) -> Iterator[Windows]:
    """The local or shared layers, each followed by its pooling layer if it has one."""
    given = {key: np.atleast_1d(getattr(settings, key)) for key in WINDOW_KEYS}
    if len({len(values) for values in given.values()} - {1}) > 1:
        raise InputError("window, stride, filters and pool: lists must be of one length")
    image, kind = (*size, 1), settings.connections
    assert kind != "full"
    for side, stride, filters, pool in np.transpose(np.broadcast_arrays(*given.values())).tolist():
        height, width = (((length - side) // stride + 1) // pool for length in image[:2])
        if min(height, width) < 1:
            keys = f"window={side}" + f" with pool={pool}" * (pool > 1)
            whose = ", which is what the layer below leaves" * (image[:2] != size)
            raise InputError(f"{keys} does not fit a {image[0]}×{image[1]} image{whose}")
        # Positions that no pooling window would cover are left out.
        yield (below := Windows(kind, image, side, stride, (height * pool, width * pool), filters))
        if pool > 1:
            yield Windows("pool", below.output_image, pool, pool, (height, width), filters)
        image = height, width, filters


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
    fans = [each.fan_in + each.filters for each in network.windows]
    fans += map(sum, pairwise(network.sizes[len(fans) :]))
    for matrix, fan in zip(network.matrices(parameters), fans, strict=True):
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
