"""Running trained networks."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from bp.arrays import Floats, Indices
from bp.engine.compiled import predict_across_units
from bp.engine.layout import lay_out
from bp.engine.network import Network
from bp.errors import InputError

NO_CLASS = -1


def read_only(array: ArrayLike) -> Floats:
    """A view of one fixed type, so that no caller's array causes a second compilation."""
    view = np.ascontiguousarray(array, np.float64).view()
    view.flags.writeable = False
    return view


def predict(network: Network, parameters: Floats, inputs: ArrayLike) -> Floats:
    """The outputs for each row of `parameters`: networks × rows × outputs."""
    rows = read_only(inputs)
    if rows.size != len(rows) * network.sizes[0]:
        raise InputError(f"expected rows of {network.sizes[0]} inputs, got shape {rows.shape}")
    rows = rows.reshape(len(rows), network.sizes[0])
    if parameters.shape[1:] != (network.size,):
        raise InputError(
            f"expected {network.size} weights and thresholds, got {parameters[0].size}"
        )
    layout = lay_out(network, 1, 1, 1, len(rows))
    outputs = np.empty((len(parameters), len(rows), network.sizes[-1]))
    predict_across_units(layout.workspace(), layout.wiring, read_only(parameters), rows, outputs)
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
