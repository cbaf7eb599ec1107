"""Running trained networks."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from bp.engine.compiled import predict_across_units
from bp.engine.layout import lay_out
from bp.engine.network import Floats, Network
from bp.errors import InputError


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


def class_probabilities(network: Network, parameters: Floats, inputs: ArrayLike) -> Floats:
    """Networks × rows × classes, each row summing to 1. One output stands for two classes."""
    if network.output == "step" and network.sizes[-1] > 1:
        # None or several of K perceptrons may fire, so the strongest net input decides.
        net = layer_outputs(network, parameters, inputs, 1, "linear")
        return np.where(np.isnan(net), np.nan, net.argmax(-1)[..., None] == range(net.shape[-1]))
    outputs = predict(network, parameters, inputs)
    if network.sizes[-1] == 1:
        outputs = np.concatenate([1 - outputs, outputs], axis=-1)
    scores = outputs.clip(np.finfo(float).tiny, 1e300)
    return np.asarray(scores / scores.sum(-1, keepdims=True))
