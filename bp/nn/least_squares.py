"""What Levenberg–Marquardt needs besides the gradient: how each output moves with each weight.

These functions take a stack of networks, so every array has a first axis over them.
"""

import numpy as np

from bp.arrays import Floats
from bp.nn import backprop
from bp.nn.layers import Parameters
from bp.nn.network import Network


def jacobian(network: Network, parameters: Floats, x: Floats) -> tuple[Floats, Floats]:
    """ŷ as networks × rows × outputs, and J = ∂ŷ/∂w with a further axis over the parameters.

    A line of J is the gradient that backpropagation gives if one output of one row has error 1.
    """
    layers, arrays = network.layers, network.split(parameters)
    outputs = backprop.forward(layers, arrays, x)
    y_hat = outputs[-1]
    slopes = np.empty((*y_hat.shape, network.size))
    # With an axis of length 1 for the rows, the gradient's sum keeps each row apart.
    alone = [each[:, :, None] for each in outputs]
    own = [Parameters(w[:, None], theta[:, None]) for w, theta in arrays]
    for output, unit_error in enumerate(np.eye(network.sizes[-1])):
        g = layers[-1].activation.backward(y_hat, np.broadcast_to(-unit_error, y_hat.shape))
        errors = [each[:, :, None] for each in backprop.backward(layers, arrays, outputs, g)]
        slopes[:, :, output] = network.join(backprop.gradient(layers, own, alone, errors))
    return y_hat, slopes


def normal_equations(
    network: Network, parameters: Floats, x: Floats, y: Floats, row_weights: Floats
) -> tuple[Floats, Floats]:
    """Jᵀr, which is the gradient of ½ Σ r² for the residuals r = ŷ − y, and JᵀJ."""
    y_hat, slopes = jacobian(network, parameters, x)
    root = np.sqrt(row_weights)
    slopes *= root[..., None]
    j, r = slopes.reshape(len(x), -1, network.size), (root * (y_hat - y)).reshape(len(x), -1, 1)
    return (j.mT @ r)[..., 0], j.mT @ j
