"""Running trained networks, in plain NumPy."""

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
    return layer_outputs(network, parameters, inputs, len(network.layers))


@np.errstate(all="ignore")  # an overflow saturates a unit, as it should
def layer_outputs(network: Network, parameters: Floats, inputs: ArrayLike, layer: int) -> Floats:
    """As `predict`, for the units of `layer`, which counts from 1."""
    net = net_inputs(network, parameters, inputs, layer)
    outputs = network.layers[layer - 1].activation.forward(net)
    outputs[np.isnan(parameters[:, 0])] = np.nan
    return outputs


@np.errstate(all="ignore")
def net_inputs(network: Network, parameters: Floats, inputs: ArrayLike, layer: int) -> Floats:
    """As `layer_outputs`, before the activation function."""
    rows = np.asarray(inputs, np.float64)
    if rows.size != len(rows) * network.sizes[0]:
        raise InputError(f"expected rows of {network.sizes[0]} inputs, got shape {rows.shape}")
    if parameters.shape[1:] != (network.size,):
        raise InputError(
            f"expected {network.size} weights and thresholds, got {parameters[0].size}"
        )
    rows, (*below, top) = rows.reshape(len(rows), network.sizes[0]), network.layers[:layer]
    net = np.empty((len(parameters), len(rows), network.sizes[layer]))
    tile = max(8 if network.windows else 64, TILE_FLOATS // sum(network.sizes[1:]))
    together = 1 if network.windows else max(1, tile // max(1, len(rows)))
    for first, start in product(range(0, len(parameters), together), range(0, len(rows), tile)):
        networks = slice(first, first + together) if together > 1 else first
        *arrays, own = network.split(parameters[networks])[:layer]
        x = forward(below, arrays, rows[start : start + tile])[-1]
        net[networks, start : start + tile] = top.net_input(x, own)
    return net


def predict_classes(network: Network, parameters: Floats, inputs: ArrayLike) -> Indices:
    """Networks × rows of class indices, or NO_CLASS from a network that has diverged.

    The largest net input decides, because outputs can tie where units saturate or none fires.
    """
    net = net_inputs(network, parameters, inputs, len(network.layers))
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
