"""What holds for every variant: honest statuses, independent runs and bounded memory."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import bp
from bp.compiler import jit
from bp.compiler.memory import Layout
from bp.compiler.program import Program
from bp.config.table_defaults import TABLE_VARIANTS
from bp.engine import row_order
from bp.engine.scheduling import Scheduler
from bp.home import HOME
from tests import reference
from tests.running import effective

# The variants for tables and images aim at no goal, and have tests of their own.
VARIANTS = sorted(
    {file.stem for file in (HOME / "conf/variant").glob("*.yaml")}
    - {*TABLE_VARIANTS, "convolution"}
)
X = np.random.default_rng(1).normal(size=(40, 3))
SEPARABLE = (X[:, 0] + X[:, 1] > 0).astype(float)
ARRAYS = ["parameters", "status", "epochs", "train_mse", "loss_curve", "eta_curve"]


def assert_same_runs(few, many):
    for name in ARRAYS:
        np.testing.assert_array_equal(getattr(few, name), getattr(many, name)[: len(few)], name)


@pytest.mark.parametrize("variant", VARIANTS)
def test_variant_contract(variant):
    runs = bp.train(X, SEPARABLE, variant, seeds=40, goal_mse=0.02, max_epochs=20_000, threads=2)
    errors = ((runs.predict(X)[..., 0] - SEPARABLE) ** 2).mean(axis=1)
    assert runs.solved.all()
    assert runs.train_mse == pytest.approx(errors)
    assert errors.max() < 0.02
    assert 2 * runs.loss_curve[:, -1] == pytest.approx(errors)
    assert len(np.unique(runs.parameters, axis=0)) == 40
    alone = bp.train(X, SEPARABLE, variant, seeds=1, goal_mse=0.02, max_epochs=20_000, threads=1)
    assert_same_runs(alone, runs)


@settings(max_examples=20)
@given(
    variant=st.sampled_from(
        [name for name in VARIANTS if name not in ("perceptron", "levenberg_marquardt")]
    ),
    sizes=st.lists(st.integers(1, 36), max_size=3),
    classes=st.integers(1, 11),
    width=st.sampled_from([2, 4, 8]),
    keys=st.fixed_dictionaries(
        {
            "activation": st.sampled_from(["sigmoid", "tanh", "relu", "identity", "rbf"]),
            "loss": st.sampled_from(["squared", "cross_entropy"]),
            "eta": st.sampled_from([0.01, 0.5, 1e6]),
            "early_stopping": st.booleans(),
            "weight_decay": st.sampled_from([0, 0.01]),
        }
    ),
)
def test_every_layout_and_vector_width_gives_the_same_bits(variant, sizes, classes, width, keys):
    random = np.random.default_rng(classes)
    rows, Y = random.normal(size=(37, 18)), np.eye(classes)[random.integers(classes, size=37)]
    keys |= {"hidden": sizes, "seeds": 11, "max_epochs": 6, "patience": 2, "goal_mse": 0.05}
    results = []
    for lanes, own_width in (True, width), (False, {2: 4, 4: 8, 8: 2}[width]):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(Scheduler, "use_lanes", lambda *_, lanes=lanes: lanes)
            patch.setattr(jit, "WIDTH", own_width)
            results.append(bp.train(rows, Y, variant, **effective(variant, keys)))
    assert_same_runs(*results)
    runs = results[0]
    assert np.array_equal(np.isnan(runs.train_mse), runs.status == "diverged")
    assert (runs.train_mse[runs.solved] < 0.05).all()


@pytest.mark.parametrize("connections", ["local", "shared"])
def test_image_layers_give_the_same_bits_at_every_vector_width(connections, monkeypatch):
    images = np.random.default_rng(0).normal(size=(40, 7, 7))
    keys = {"connections": connections, "window": 2, "filters": (4, 3), "pool": (2, 1)}
    results = []
    for width in 2, 8:
        monkeypatch.setattr(jit, "WIDTH", width)
        results.append(bp.train(images, SEPARABLE, "adam", seeds=2, max_epochs=3, **keys))
    assert_same_runs(*results)


def test_a_curve_does_not_jump_when_early_stopping_goes_back():
    noise = np.random.default_rng(0).normal(size=40)
    runs = bp.train(X, noise, "rprop", hidden=20, early_stopping=True, patience=30, seeds=5)
    assert (runs.status == "early_stopped").all()
    for curve, epochs, kept_mse in zip(runs.mse_curve, runs.epochs, runs.train_mse, strict=True):
        assert set(curve[runs.curve_epochs > epochs]) == {curve[runs.curve_epochs <= epochs][-1]}
        assert curve[-1] < kept_mse


@pytest.mark.parametrize("batch", [1, 5])
def test_a_run_stops_at_the_first_epoch_below_its_goal(batch):
    keys = {"seeds": 1, "batch_size": batch, "eta": 0.5}
    [epochs] = bp.train(X, SEPARABLE, goal_mse=0.01, **keys).epochs
    errors = [
        bp.train(X, SEPARABLE, max_epochs=n, goal_mse=0, **keys).train_mse
        for n in range(1, epochs + 1)
    ]
    assert min(errors[:-1]) >= 0.01 > errors[-1]


def test_eta_rows_and_a_rules_keys_compile_nothing_new(monkeypatch):
    bp.train(X, SEPARABLE, "momentum", batch_size=4, seeds=1, max_epochs=2)
    monkeypatch.setattr(jit.Executable, "__init__", None)
    keys = {"eta": 0.3, "alpha": 0.5, "batch_size": 7, "early_stopping": True, "shuffle": False}
    assert bp.train(X[:31], SEPARABLE[:31], "momentum", seeds=1, max_epochs=3, **keys).epochs == 3


def test_prediction_matches_numpy():
    runs = bp.train(X, X[:, :2], hidden=(13, 11), activation="tanh", seeds=2, max_epochs=2)
    layers = [w[1] for w in runs.weights], [theta[1] for theta in runs.thresholds]
    assert runs.predict(X)[1] == pytest.approx(reference.outputs(*layers, X, "tanh", "linear"))


def test_shuffles_are_uniform_and_independent():
    program = Program(Layout(lanes=True, width=2))
    row_order.shuffle(program, program.integer("epoch"))
    shuffle, orders = program.compile(), np.zeros((30_000, 5, 2), np.uint32)
    workspace, runs = shuffle.workspace(1), np.arange(2)
    for epoch, order in enumerate(orders):
        shuffle.run(workspace, 1, order=order, run=runs, rows=4, seed=0, epoch=epoch)
    drawn = orders[:, 1:]
    assert (np.sort(drawn, axis=1) == np.arange(4)[:, None]).all()
    across_epochs = np.stack([drawn[1:, :, 0], drawn[:-1, :, 0]], axis=-1)
    for pairs in drawn, across_epochs:
        counts = np.unique(pairs, axis=0, return_counts=True)[1]
        assert len(counts) == 24 * 24
        assert stats.chisquare(counts).pvalue > 0.001


def test_runs_are_independent_even_where_the_order_of_rows_decides():
    xor = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    studies = [bp.train(*xor, "momentum", eta=3, seed=seed, max_epochs=600) for seed in range(30)]
    assert stats.kruskal(*(runs.epochs for runs in studies)).pvalue > 0.001


def test_runs_from_the_same_weights_see_different_orders():
    start = {"hidden": (), "weights": [np.zeros((3, 1))], "thresholds": [[0]]}
    runs = bp.train(X, SEPARABLE, seeds=5, max_epochs=1, **start)
    assert len(np.unique(runs.parameters, axis=0)) == 5


def test_early_stopping_restores_the_best_weights():
    noise = np.random.default_rng(0).integers(2, size=40)
    keys = {"seeds": 8, "hidden": (12,), "max_epochs": 60, "goal_mse": 0, "eta": 0.5}
    split = {"X": X[:25], "Y": noise[:25], "validation": (X[25:], noise[25:])}
    watched = bp.train(**split, **keys)
    stopped = bp.train(**split, **keys, early_stopping=True, patience=7)
    assert set(watched.status) == {"max_epochs"}
    assert set(stopped.status) == {"early_stopped"}
    assert (stopped.epochs == stopped.kept_epoch + 7).all()
    errors = ((stopped.predict(X[25:])[..., 0] - noise[25:]) ** 2).mean(axis=1)
    for run, error in enumerate(errors):
        seen = watched.validation_curve[run, watched.curve_epochs <= stopped.epochs[run]]
        assert error == pytest.approx(seen.min())


@pytest.mark.parametrize("variant", ["standard_bp", "accumulated_bp", "momentum"])
def test_divergence_is_a_result(variant):
    runs = bp.train(X, 5 * X[:, 0], variant, activation="identity", eta=1e6, seeds=33)
    assert set(runs.status) == {"diverged"}
    assert runs.epochs.max() < 5
    assert np.isnan(runs.predict(X)).all()


def test_overflowed_weights_are_not_a_solution():
    runs = bp.train([[1e300, -1e300], [1e300, 1e300]], [0, 0], "perceptron", eta=1e300, seeds=20)
    assert "diverged" in runs.status
    assert np.isfinite(runs.parameters[runs.solved]).all()


def test_memory_does_not_grow_with_epochs():
    def peak(epochs):
        tracemalloc.start()
        bp.train(X[:4], SEPARABLE[:4], seeds=32, goal_mse=0, max_epochs=epochs, threads=1)
        return tracemalloc.get_traced_memory()[1], tracemalloc.stop()

    peak(1)
    assert peak(100_000)[0] < 1.5 * peak(1000)[0]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"eta": 0}, "eta=0: expected a number above 0"),
        ({"eta": float("nan")}, "eta=nan"),
        ({"max_epoch": 5}, "unknown key 'max_epoch'; did you mean 'max_epochs'"),
        ({"variant": "momentun"}, "did you mean 'momentum'"),
        ({"variant": "rprop", "batch_size": 1}, "needs batch_size=full"),
        ({"variant": "perceptron", "hidden": [3]}, "cannot train hidden layers"),
        ({"output": "softmax", "loss": "cross_entropy"}, "softmax needs one-hot classes"),
        ({"connections": "shared"}, "need images"),
        ({"patience": 3}, "patience would change nothing"),
        ({"raise_by": 0.1}, "raise_by would change nothing"),
        ({"threads": -1}, "threads=-1"),
        ({"hidden": [9000, 9000]}, "the limit is 5,000,000"),
        ({"weights": [[[1]]], "thresholds": [[1]]}, "matrices of 3×5, 5×1"),
    ],
)
def test_bad_settings_are_refused(keys, message):
    with pytest.raises(bp.InputError, match=message):
        bp.train(X, SEPARABLE, **keys)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [(X[:5], "rows × inputs"), (X * np.nan, "X holds NaN"), ([["a"]], "arrays of numbers")],
)
def test_bad_arrays_are_refused(inputs, message):
    with pytest.raises(bp.InputError, match=message):
        bp.train(inputs, SEPARABLE)
