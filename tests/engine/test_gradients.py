"""One plain update with η = 1 is minus the gradient, which finite differences can check."""

import numpy as np
import pytest

import bp
from bp.api import variant_settings
from bp.engine.initialisation import starting_parameters
from bp.nn import backprop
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
    """E summed over rows, as a function of the parameters."""
    decays = np.ones(network.size, bool)
    for matrix in network.matrices(decays):
        matrix[0] = False

    def error(free):
        def run(images):
            return reference.network_outputs(network.matrices(free), images, keys)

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


def check_gradient(rows, size=(4, 3), blank_lines=0, **keys):
    random = np.random.default_rng(rows)
    X, Y = random.normal(size=(rows, *size)), np.eye(3)[random.integers(3, size=rows)]
    X[:, :blank_lines] = 0
    keys |= {"eta": 1.0, "max_epochs": 1, "seeds": 1, "goal_mse": 0}
    runs = bp.train(X, Y, "accumulated_bp", **effective("accumulated_bp", keys))
    network = runs.network
    [start] = starting_parameters(network, variant_settings("accumulated_bp", keys), range(1))
    error = objective(network, X, Y, keys)
    gradient = reference.numerical_gradient(error, start)
    assert start - runs.parameters[0] == pytest.approx(gradient, abs=1e-6)

    # The functions that were compiled also run as plain NumPy.
    layers, arrays = network.layers, network.split(start)
    outputs = backprop.forward(layers, arrays, X.reshape(rows, -1))
    g = backprop.output_error(layers[-1], keys["loss"], outputs[-1], Y)
    plain = backprop.gradient(
        layers, arrays, outputs, backprop.backward(layers, arrays, outputs, g)
    )
    if not keys.keys() & {"hint", "weight_decay"}:
        assert network.join(plain) == pytest.approx(gradient, abs=1e-6)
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
        assert runs.loss_curve[0, 0] == pytest.approx(error(runs.parameters[0]) / 5)


CLASSIFIER = {"activation": "tanh", "loss": "cross_entropy", "output": "softmax", "hidden": ()}


@pytest.mark.parametrize(
    "layers",
    [
        {"connections": "shared", "window": 3, "filters": 4, "pool": 2},
        {"connections": "shared", "window": (3, 2), "filters": (4, 8), "pool": (2, 1)},
        {"connections": "shared", "window": 2, "filters": (3, 5, 2), "stride": (2, 1, 1)},
        {"connections": "shared", "window": 1, "filters": 1, "pool": 3, "weight_decay": 0.1},
        {"connections": "local", "window": (3, 2), "filters": (2, 4), "pool": (2, 1)},
        {"connections": "local", "window": 4, "filters": (1, 3), "hidden": (2,)},
    ],
    ids=str,
)
def test_stacked_layers_and_pooling(layers):
    check_gradient(11, size=(8, 10), **CLASSIFIER | layers)


def test_pooled_inputs_that_tie_on_a_blank_margin_count_once():
    layers = {"connections": "shared", "window": 2, "filters": 4, "pool": 2}
    check_gradient(4, size=(8, 6), blank_lines=4, **CLASSIFIER | layers)


@pytest.mark.parametrize("hidden", [(3,), (5, 4)])
def test_radial_units(hidden):
    check_gradient(9, (1, 2), activation="rbf", hidden=hidden, loss="squared", output="linear")


@pytest.mark.parametrize(
    "keys",
    [
        {"connections": "shared", "filters": (4, 3), "window": 2, "pool": (2, 1)},
        {"activation": "rbf"},
    ],
    ids=str,
)
def test_small_updates_row_by_row_and_in_batches_add_up_to_the_gradient(keys):
    random = np.random.default_rng(0)
    X, Y = random.random((21, 7, 7)) / 3, random.integers(2, size=21)
    common = keys | {"eta": 1e-7, "max_epochs": 1, "seeds": 1}
    still, *others = (
        bp.train(X, Y, **common | changed).parameters
        for changed in (
            {"eta": 1e-300},
            {"batch_size": "full"},
            {"batch_size": 1},
            {"batch_size": 6},
        )
    )
    for other in others[1:]:
        assert other - still == pytest.approx(others[0] - still, abs=1e-11)


def test_a_large_image_with_many_filters_costs_its_connections():
    X = np.random.default_rng(0).random((4, 28, 28))
    keys = {"connections": "shared", "filters": 32, "pool": 2, "hidden": (), "max_epochs": 1}
    runs = bp.train(X, [0, 1, 0, 1], seeds=1, **keys)
    assert runs.network.size == 32 * 10 + 13 * 13 * 32 + 1
    assert runs.filters[0].shape == (1, 3, 3, 1, 32)
    keys |= {"window": 3, "activation": "sigmoid", "output": "sigmoid"}
    expected = reference.network_outputs(runs.network.matrices(runs.parameters[0]), X, keys)
    assert runs.predict(X)[0] == pytest.approx(expected)


@pytest.mark.parametrize(("connections", "first_layer"), [("local", 12 * 5), ("shared", 2 * 5)])
def test_windows_see_neighbouring_pixels(connections, first_layer):
    X = np.random.default_rng(0).random((3, 4, 3))
    keys = {"window": 2, "filters": 2, "hidden": (), "seeds": 1, "max_epochs": 3}
    runs = bp.train(X, [0, 1, 0], connections=connections, **keys)
    assert runs.network.size == first_layer + 13
    fields = runs.weights[0][0].T.reshape(12, 4, 3)
    assert np.argwhere(fields[6]).tolist() == [[1, 1], [1, 2], [2, 1], [2, 2]]
    assert np.array_equal(fields[0, :2, :2], fields[6, 1:3, 1:]) == (connections == "shared")
    layers = [each[0] for each in runs.weights], [each[0] for each in runs.thresholds]
    assert runs.predict(X)[0] == pytest.approx(reference.outputs(*layers, X.reshape(3, -1)))
