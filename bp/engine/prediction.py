"""Running trained networks, in plain NumPy."""

from dataclasses import replace
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from bp.arrays import Floats, Indices
from bp.errors import InputError
from bp.nn.backprop import forward
from bp.nn.network import Network

NO_CLASS = -1
# Rows go through a network in tiles with about this many outputs, which then stay in the cache.
TILE_FLOATS = 50_000


def predict(network: Network, parameters: Floats, inputs: ArrayLike) -> Floats:
    """The outputs for each row of `parameters`: networks × rows × outputs."""
    rows = np.asarray(inputs, np.float64)
    if rows.size != len(rows) * network.sizes[0]:
        raise InputError(f"expected rows of {network.sizes[0]} inputs, got shape {rows.shape}")
    if parameters.shape[1:] != (network.size,):
        raise InputError(
            f"expected {network.size} weights and thresholds, got {parameters[0].size}"
        )
    rows, dense = rows.reshape(len(rows), network.sizes[0]), replace(network, windows=None)
    outputs = np.empty((len(parameters), len(rows), network.sizes[-1]))
    tile = max(64, TILE_FLOATS // sum(network.sizes[1:]))
    together = max(1, tile // max(1, len(rows)))
    with np.errstate(all="ignore"):  # an overflow saturates a unit, as it should
        for first, start in product(range(0, len(parameters), together), range(0, len(rows), tile)):
            networks, some = slice(first, first + together), slice(start, start + tile)
            arrays = dense.split(parameters[networks])
            outputs[networks, some] = forward(dense.layers, arrays, rows[some])[-1]
    outputs[np.isnan(parameters[:, 0])] = np.nan
    return outputs


def layer_outputs(
    network: Network, parameters: Floats, inputs: ArrayLike, layer: int, unit: str
) -> Floats:
    """As `predict`, for the network cut off after `layer` (from 1) and ending in `unit`."""
    front = replace(network, sizes=network.sizes[: layer + 1], output=unit)
    return predict(front, parameters[:, : front.size], inputs)


def predict_classes(network: Network, parameters: Floats, inputs: ArrayLike) -> Indices:
    """Networks × rows of class indices, or NO_CLASS from a network that has diverged.

    The largest net input decides, because outputs can tie where units saturate or none fires.
    """
    net = layer_outputs(network, parameters, inputs, len(network.shapes), "linear")
    boundary = 0.5 if network.output == "linear" else 0.0
    classes = net.argmax(axis=-1) if net.shape[-1] > 1 else net[..., 0] > boundary
    return np.where(np.isnan(net).any(axis=-1), NO_CLASS, classes)


def class_probabilities(network: Network, parameters: Floats, inputs: ArrayLike) -> Floats:
    """Networks × rows × classes: the outputs, scaled to sum to 1. One output stands for two.

    For a perceptron, or where no output is positive, the predicted class gets probability 1.
    """
    outputs = predict(network, parameters, inputs)
    if network.sizes[-1] == 1:
        outputs = np.concatenate([1 - outputs, outputs], axis=-1)
    scores = outputs.clip(0, 1e300)
    undecided = (scores.sum(axis=-1) == 0) | (network.output == "step")
    if undecided.any():
        chosen = predict_classes(network, parameters, inputs)[undecided]
        scores[undecided] = chosen[:, None] == range(scores.shape[-1])
    return np.asarray(scores / scores.sum(-1, keepdims=True))
