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


def windowed(images, matrix, side, stride, filters, shared):
    """Net inputs, one position at a time. `images` is rows × height × width × channels."""
    tops, lefts = (range(0, length - side + 1, stride) for length in images.shape[1:3])
    net = np.zeros((len(images), len(tops), len(lefts), filters))
    for i, j in np.ndindex(net.shape[1:3]):
        patch = images[:, tops[i] : tops[i] + side, lefts[j] : lefts[j] + side]
        first = 0 if shared else (i * len(lefts) + j) * filters
        own = matrix[:, first : first + filters]
        net[:, i, j] = patch.reshape(len(images), -1) @ own[1:] - own[0]
    return net


def pooled(images, side):
    rows, height, width, channels = images.shape
    kept = images[:, : height // side * side, : width // side * side]
    return kept.reshape(rows, height // side, side, width // side, side, channels).max(axis=(2, 4))


def radial(X, matrix):
    return np.exp(-np.exp(matrix[0]) * ((X[:, :, None] - matrix[1:]) ** 2).sum(axis=1))


def network_outputs(matrices, X, keys):
    """For any layers that the training keys describe. A matrix has thresholds in its first row."""
    matrices, activation = [each for each in matrices if each.size], keys["activation"]
    if keys.get("connections", "full") != "full":
        X, given = (
            X[..., None],
            [keys.get(key, 1) for key in ("window", "stride", "filters", "pool")],
        )
        for *window, pool in np.column_stack(np.broadcast_arrays(*map(np.atleast_1d, given))):
            net = windowed(X, matrices.pop(0), *window, keys["connections"] == "shared")
            X = pooled(UNITS[activation](net), pool)
    X = X.reshape(len(X), -1)
    while activation == "rbf" and len(matrices) > 1:
        X = radial(X, matrices.pop(0))
    weights, thresholds = [m[1:] for m in matrices], [m[0] for m in matrices]
    return outputs(weights, thresholds, X, activation, keys["output"])
