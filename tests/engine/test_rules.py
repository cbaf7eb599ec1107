"""Each update rule against scikit-learn or a few lines of NumPy."""

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

import bp
from tests import reference

RANDOM = np.random.default_rng(3)
X = RANDOM.normal(size=(23, 4))
LABELS = (X[:, 0] * X[:, 1] > 0).astype(int) + (X[:, 2] > 0.5)
Y = np.eye(3)[LABELS]
START = [RANDOM.uniform(-1, 1, shape) for shape in [(4, 5), (5, 3), 5, 3]]


def train(variant, epochs, targets=Y, start=START, **keys):
    keys = {"seeds": 1, "shuffle": False, "goal_mse": 0, "max_epochs": epochs} | keys
    return bp.train(X, targets, variant, weights=start[:2], thresholds=start[2:], **keys)


def assert_ends_at(runs, parameters):
    for ours, theirs in zip([*runs.weights, *runs.thresholds], parameters, strict=True):
        assert ours[0] == pytest.approx(theirs, abs=1e-9)


def descend(parameters, eta, rows=slice(None)):
    gradient = reference.sigmoid_gradient(parameters, X[rows], Y[rows])
    return [p - eta * d for p, d in zip(parameters, gradient, strict=True)]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("batch", [1, 5, 23])
@pytest.mark.parametrize(
    ("variant", "solver"), [("momentum", "sgd"), ("nesterov", "sgd"), ("adam", "adam")]
)
def test_matches_scikit_learn(variant, solver, batch, classes):
    start = START if classes == 3 else [START[0], START[1][:, :1], START[2], START[3][:1]]

    class FromOurStart(MLPClassifier):
        def _init_coef(self, fan_in, fan_out, dtype):
            layer = int(fan_in == 5)
            return start[layer].copy(), -start[2 + layer]

    peer = FromOurStart(
        (5,), "logistic", solver=solver, alpha=0, batch_size=batch, learning_rate_init=0.02
    )
    peer.set_params(max_iter=30, shuffle=False, n_iter_no_change=30)
    peer.set_params(nesterovs_momentum=variant == "nesterov")
    peer.fit(X, LABELS % classes)
    keys = {"loss": "cross_entropy", "batch_size": batch, "reduction": "mean", "eta": 0.02}
    runs = train(variant, 30, Y if classes == 3 else LABELS % 2, start, **keys)
    assert_ends_at(runs, [*peer.coefs_, *(-bias for bias in peer.intercepts_)])
    if batch < len(X):
        assert runs.loss_curve[0, :-1] == pytest.approx(peer.loss_curve_[:-1], abs=1e-9)


@pytest.mark.parametrize("batch", [1, 7])
def test_batches_sum_their_rows(batch):
    parameters = START
    for first in list(range(0, len(X), batch)) * 3:
        parameters = descend(parameters, 0.1, slice(first, first + batch))
    runs = train("standard_bp", 3, batch_size=batch)
    assert_ends_at(runs, parameters)
    assert runs.updates[0] == 3 * -(-len(X) // batch)


def test_adaptive_eta():
    parameters, eta, etas = START, 0.9, []
    for _ in range(40):
        before = reference.sigmoid_error(parameters, X, Y)
        parameters = descend(parameters, eta)
        eta += 0.05 if reference.sigmoid_error(parameters, X, Y) < before else -0.5 * eta
        etas.append(eta)
    runs = train("adaptive_eta", 40, eta=0.9)
    assert min(np.diff(etas)) < 0
    assert runs.eta_curve[0] == pytest.approx(np.array(etas)[runs.curve_epochs - 1])
    assert_ends_at(runs, parameters)


def test_bold_driver():
    parameters, eta, undone = START, 8.0, 0
    for _ in range(60):
        trial = descend(parameters, eta)
        ratio = reference.sigmoid_error(trial, X, Y) / reference.sigmoid_error(parameters, X, Y)
        if ratio > 1.04:
            eta, undone = eta * 0.7, undone + 1
        else:
            parameters, eta = trial, eta * (1.05 if ratio < 1 else 1)
    assert undone > 1
    assert_ends_at(train("bold_driver", 60, eta=8.0), parameters)


def test_rmsprop():
    parameters, squares = START, [0] * 4
    for _ in range(20):
        gradient = reference.sigmoid_gradient(parameters, X, Y)
        squares = [
            0.9 * s + 0.1 * (d / len(X)) ** 2 for s, d in zip(squares, gradient, strict=True)
        ]
        steps = zip(parameters, gradient, squares, strict=True)
        parameters = [p - 0.001 * d / len(X) / (s**0.5 + 1e-8) for p, d, s in steps]
    assert_ends_at(train("rmsprop", 20), parameters)


def test_quickprop_jumps_to_the_lowest_point_of_a_parabola():
    x, y = np.array([[-1.0], [1.0]]), np.array([-3.0, 3.0])
    keys = {"hidden": (), "weights": [[[0]]], "thresholds": [[0]], "seeds": 1, "goal_mse": 0}
    # The first step overshoots to 4.5, so the second is a pure jump.
    runs = bp.train(x, y, "quickprop", eta=0.75, max_epochs=2, **keys)
    assert runs.weights[0].item() == pytest.approx(3, abs=1e-12)
    # After a short first step, the jump is limited to μ times that step.
    runs = bp.train(x, y, "quickprop", eta=0.01, max_epochs=2, **keys)
    assert runs.weights[0].item() == pytest.approx(0.06 + 1.75 * 0.06 + 0.01 * 2 * 2.94)


def test_rprop():
    parameters = [p.copy() for p in START]
    sizes, last = [np.full_like(p, 0.1) for p in START], [np.zeros_like(p) for p in START]
    for _ in range(25):
        for index, gradient in enumerate(reference.sigmoid_gradient(parameters, X, Y)):
            agreement = gradient * last[index]
            sizes[index] *= np.select([agreement > 0, agreement < 0], [1.2, 0.5], 1)
            last[index] = np.where(agreement < 0, 0, gradient)
            parameters[index] -= np.sign(last[index]) * sizes[index]
    assert_ends_at(train("rprop", 25), parameters)


def test_parallel_perceptrons_stop_after_the_first_epoch_without_a_mistake():
    targets = (X[:, :2] > 0.1).astype(float)
    w, theta, epochs, mistakes = START[0][:, :2].copy(), START[2][:2].copy(), 0, True
    start = {"weights": [w.copy()], "thresholds": [theta.copy()]}
    while mistakes:
        epochs, mistakes = epochs + 1, False
        for x, y in zip(X, targets, strict=True):
            error = y - (x @ w - theta > 0)
            w, theta = w + 0.1 * np.outer(x, error), theta - 0.1 * error
            mistakes |= error.any()
    runs = bp.train(X, targets, "perceptron", seeds=1, shuffle=False, **start)
    assert (runs.status[0], runs.epochs[0], runs.train_mse[0]) == ("solved", epochs, 0)
    assert_ends_at(runs, [w, theta])
