"""Levenberg–Marquardt against a numerical Jacobian, and the count of each rule's arithmetic."""

import numpy as np
import pytest

import bp
from bp.api import variant_settings
from bp.engine.initialisation import starting_parameters
from tests import reference

RANDOM = np.random.default_rng(0)
X = RANDOM.normal(size=(12, 2))
Y = np.column_stack([X[:, 0] * X[:, 1] > 0, X[:, 0] > 0.3]).astype(float)
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


def train(*data, **keys):
    return bp.train(*data or (X, Y), "levenberg_marquardt", **keys)


@pytest.mark.parametrize(
    "keys",
    [
        {"hidden": (3,), "activation": "sigmoid", "output": "sigmoid"},
        {"hidden": (3, 2), "activation": "tanh", "output": "linear", "weight_decay": 0.01},
        {"hidden": (4,), "activation": "rbf", "output": "linear"},
    ],
    ids=str,
)
def test_its_steps_match_those_from_a_numerical_jacobian(keys):
    runs = train(seeds=1, max_epochs=6, goal_mse=0, **keys)
    network = runs.network
    [w] = starting_parameters(network, variant_settings("standard_bp", keys), range(1))

    def residuals(w):
        matrices = network.matrices(w)
        decayed = [np.sqrt(len(X) * keys.get("weight_decay", 0)) * m[1:].ravel() for m in matrices]
        return np.concatenate(
            [(reference.network_outputs(matrices, X, keys) - Y).ravel(), *decayed]
        )

    mu, refused = 0.001, 0
    for _ in range(6):
        J, r = reference.numerical_gradient(residuals, w).T, residuals(w)
        while True:
            trial = w - np.linalg.inv(J.T @ J + mu * np.eye(len(w))) @ J.T @ r
            if np.sum(residuals(trial) ** 2) < r @ r:
                break
            mu, refused = mu * 10, refused + 1
        w, mu = trial, mu / 10
    assert refused > 0
    assert runs.parameters[0] == pytest.approx(w, abs=1e-4)
    assert runs.loss_curve[0, -1] == pytest.approx(
        np.mean(residuals(w) ** 2) * len(r) / 24, rel=1e-4
    )


def test_a_linear_fit_ends_at_least_squares_and_stalls_there():
    x = RANDOM.normal(size=(3000, 100))  # more rows than are taken at a time
    y = x @ RANDOM.normal(size=100) + RANDOM.normal(size=3000)
    runs = train(x, y, hidden=(), seeds=1)
    best = np.linalg.lstsq(np.column_stack([-np.ones(len(x)), x]), y)[0]
    assert runs.parameters[0] == pytest.approx(best, abs=1e-6)
    assert (runs.status[0], runs.epochs[0] < 20) == ("stalled", True)


def test_inputs_that_are_copies_of_each_other_do_no_harm():
    x = np.tile(1e6 * X[:, :1], 3)
    runs = train(x, 5 * X[:, 0], hidden=(), seeds=4, mu=1e-20)
    assert runs.solved.all()


def test_a_run_depends_on_neither_its_neighbours_nor_the_threads():
    many, few = (train(seeds=n, threads=threads, max_epochs=30) for n, threads in [(9, 2), (3, 1)])
    assert np.array_equal(many.parameters[:3], few.parameters)
    assert np.array_equal(many.operations[:3], few.operations)


def test_early_stopping_keeps_the_best_weights():
    x, y = X[:, :1], np.sin(X[:, 0]) + X[:, 1]
    runs = train(x[:8], y[:8], validation=(x[8:], y[8:]), early_stopping=True, patience=3, seeds=5)
    errors = ((runs.predict(x[8:])[..., 0] - y[8:]) ** 2).mean(axis=1)
    assert errors == pytest.approx(runs.validation_mse)
    assert errors == pytest.approx(runs.validation_curve.min(axis=1))
    assert set(runs.epochs - runs.kept_epoch) == {3}


@pytest.mark.parametrize(
    ("rows", "keys", "cause"),
    [
        (12, {"hidden": (500,)}, "limited to 2,000"),
        (50_000, {"hidden": (300,)}, "operations an epoch"),
        (12, {"loss": "cross_entropy"}, "needs loss=squared"),
        (12, {"batch_size": 2}, "batch_size=full"),
        (12, {"eta": 0.5}, "eta would change nothing"),
    ],
)
def test_what_it_cannot_serve_is_refused(rows, keys, cause):
    with pytest.raises(bp.InputError, match=cause):
        train(np.resize(X, (rows, 2)), np.resize(Y, (rows, 2)), seeds=1, **keys)


def test_arithmetic_is_counted_as_the_docs_say():
    def one_epoch(variant):
        return bp.train(*XOR, variant, hidden=(2,), seeds=1, max_epochs=1).operations[0]

    # A 2-2-1 network has 9 parameters and 3 units. 3 of the parameters pass the error back.
    forward, backward = 9 + 3, 9 + 3 + 3
    assert one_epoch("standard_bp") == one_epoch("accumulated_bp") == 4 * (forward + backward)
    assert one_epoch("momentum") == 4 * (forward + backward + 9)
    attempts = one_epoch("levenberg_marquardt") - 4 * (forward + backward + 9 + 45)
    assert attempts / (9**3 / 3 + 9**2 + 4 * forward) in range(1, 15)
