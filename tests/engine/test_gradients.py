"""One plain update with η = 1 is minus the gradient, which finite differences can check."""

import numpy as np
import pytest

import bp
from bp.api import variant_settings
from bp.engine.initialisation import starting_parameters
from bp.nn.network import ABSENT
from tests import reference
from tests.running import effective

HEADS = [
    ("squared", "sigmoid"),
    ("squared", "linear"),
    ("cross_entropy", "sigmoid"),
    ("cross_entropy", "softmax"),
]


def shifted(images, down, right):
    framed = np.pad(images, ((0, 0), (1, 1), (1, 1)), constant_values=images.min())
    return np.roll(framed, (down, right), axis=(1, 2))[:, 1:-1, 1:-1]


def objective(network, X, Y, keys):
    """E summed over rows, as a function of the free parameters."""
    is_threshold = np.zeros(network.size, bool)
    for matrix in network.matrices(is_threshold):
        matrix[0] = True
    decays = np.unique(network.ties[~is_threshold & (network.ties != ABSENT)])

    def error(free):
        matrices = network.matrices(np.where(network.ties == ABSENT, 0, free[network.ties]))

        def run(images):
            layers = [m[1:] for m in matrices], [m[0] for m in matrices]
            rows = images.reshape(len(images), -1)
            return reference.outputs(*layers, rows, keys["activation"], keys["output"])

        total = reference.summed_error(run(X), Y, keys["loss"], keys["output"])
        total += len(X) * keys.get("weight_decay", 0) / 2 * np.sum(free[decays] ** 2)
        for shift in (0, 1), (0, -1), (1, 0), (-1, 0):
            if keys.get("hint") == "penalty":
                total += keys["hint_weight"] * np.sum((run(X) - run(shifted(X, *shift))) ** 2)
            if keys.get("hint") == "virtual":
                y_hat = run(shifted(X, *shift))
                total += reference.summed_error(y_hat, Y, keys["loss"], keys["output"])
        return total

    return error


def check_gradient(rows, **keys):
    random = np.random.default_rng(rows)
    X, Y = random.normal(size=(rows, 4, 3)), np.eye(3)[random.integers(3, size=rows)]
    keys |= {"eta": 1.0, "max_epochs": 1, "seeds": 1, "goal_mse": 0}
    runs = bp.train(X, Y, "accumulated_bp", **effective("accumulated_bp", keys))
    network, linked = runs.network, runs.network.ties != ABSENT
    [start] = starting_parameters(network, variant_settings("accumulated_bp", keys), range(1))
    free = np.zeros(network.free_parameters)
    free[network.ties[linked]] = start[linked]

    error = objective(network, X, Y, keys)
    gradient = reference.numerical_gradient(error, free)
    step = start - runs.parameters[0]
    assert step[linked] == pytest.approx(gradient[network.ties[linked]], abs=1e-6)
    assert not runs.parameters[0, ~linked].any()
    return runs, error


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "identity"])
@pytest.mark.parametrize(("loss", "output"), HEADS)
@pytest.mark.parametrize("hidden", [(), (9, 4, 5)])
def test_every_loss_and_activation(activation, loss, output, hidden):
    check_gradient(6, hidden=hidden, activation=activation, loss=loss, output=output)


def test_wide_layers_and_more_rows_than_a_tile():
    check_gradient(70, hidden=(35, 18), activation="tanh", loss="squared", output="sigmoid")


@pytest.mark.parametrize(("loss", "output"), HEADS)
@pytest.mark.parametrize("connections", ["full", "local", "shared"])
@pytest.mark.parametrize(
    "extra",
    [{}, {"weight_decay": 0.02}, {"hint": "penalty", "hint_weight": 0.3}, {"hint": "virtual"}],
)
def test_every_connection_pattern_and_penalty(loss, output, connections, extra):
    keys = {"connections": connections, "window": 2, "filters": 2, "hidden": (4,)} | extra
    runs, error = check_gradient(5, activation="tanh", loss=loss, output=output, **keys)
    if extra.get("hint") != "virtual" and loss == "squared":
        ties, free = runs.network.ties, np.zeros(runs.network.free_parameters)
        free[ties[ties != ABSENT]] = runs.parameters[0, ties != ABSENT]
        assert runs.loss_curve[0, 0] == pytest.approx(error(free) / 5)


@pytest.mark.parametrize(("connections", "first_layer"), [("local", 12 * 5), ("shared", 2 * 5)])
def test_windows_see_neighbouring_pixels(connections, first_layer):
    X = np.random.default_rng(0).random((3, 4, 3))
    keys = {"window": 2, "filters": 2, "hidden": (), "seeds": 1, "max_epochs": 3}
    runs = bp.train(X, [0, 1, 0], connections=connections, **keys)
    assert runs.network.free_parameters == first_layer + 13
    fields = runs.weights[0][0].T.reshape(12, 4, 3)
    assert np.argwhere(fields[3]).tolist() == [[1, 1], [1, 2], [2, 1], [2, 2]]
    assert np.array_equal(fields[0, :2, :2], fields[3, 1:3, 1:]) == (connections == "shared")
