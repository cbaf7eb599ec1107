"""A small, slow NumPy network that the engine is checked against. It shares no code with it."""

import numpy as np
from scipy.special import expit, softmax

UNITS = {
    "sigmoid": expit,
    "tanh": np.tanh,
    "relu": lambda net: np.maximum(net, 0),
    "identity": lambda net: net,
    "linear": lambda net: net,
    "softmax": lambda net: softmax(net, axis=-1),
}


def outputs(weights, thresholds, X, activation="sigmoid", output="sigmoid"):
    units = [activation] * (len(weights) - 1) + [output]
    for w, theta, unit in zip(weights, thresholds, units, strict=True):
        X = UNITS[unit](X @ w - theta)
    return X


def summed_error(y_hat, Y, loss, output):
    if loss == "squared":
        return 0.5 * np.sum((y_hat - Y) ** 2)
    if output == "softmax":
        return -np.sum(Y * np.log(y_hat))
    return -np.sum(Y * np.log(y_hat) + (1 - Y) * np.log(1 - y_hat))


def numerical_gradient(function, point, step=1e-6):
    steps = step * np.eye(len(point))
    return np.array([function(point + d) - function(point - d) for d in steps]) / (2 * step)


def sigmoid_gradient(parameters, X, Y):
    """∂E/∂(v, w, γ, θ) of the summed squared error, for one sigmoid hidden layer."""
    v, w, gamma, theta = parameters
    b = expit(X @ v - gamma)
    y_hat = expit(b @ w - theta)
    g = y_hat * (1 - y_hat) * (Y - y_hat)
    e = b * (1 - b) * (g @ w.T)
    return [-X.T @ e, -b.T @ g, e.sum(0), g.sum(0)]


def sigmoid_error(parameters, X, Y):
    return summed_error(outputs(parameters[:2], parameters[2:], X), Y, "squared", "sigmoid")
