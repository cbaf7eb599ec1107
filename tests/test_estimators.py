import subprocess
import sys

import numpy as np
import pytest
from sklearn import datasets
from sklearn.datasets import load_diabetes, load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler, scale
from sklearn.utils.estimator_checks import parametrize_with_checks

import bp
from tests import reference

X, Y = load_iris(return_X_y=True)


@parametrize_with_checks([bp.BPClassifier(), bp.BPRegressor()])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_grid_search_over_a_pipeline():
    pipeline = make_pipeline(StandardScaler(), bp.BPClassifier(max_epochs=200, random_state=0))
    grid = {"bpclassifier__variant": ["perceptron", "momentum", "rprop", "adam"]}
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(
        X, np.array(list("abc"))[Y]
    )
    assert search.best_score_ > 0.93
    assert search.predict(X[:1]).tolist() == ["a"]


@pytest.mark.parametrize(
    ("name", "scaled_mlp"),
    [("iris", 0.953), ("wine", 0.983), ("breast_cancer", 0.979), ("digits", 0.977)],
)
def test_defaults_come_close_to_a_scaled_mlp_at_any_scale(name, scaled_mlp):
    inputs, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
    folds = StratifiedKFold(shuffle=True, random_state=0)
    scores = cross_val_score(bp.BPClassifier(random_state=0), 1e4 * inputs + 1e6, labels, cv=folds)
    assert scores.mean() >= scaled_mlp - 0.02


@pytest.mark.parametrize("unit", [1e-6, 1e6])
def test_coefficients_are_in_the_callers_units(unit):
    inputs, target = load_diabetes(return_X_y=True, scaled=False)
    model = bp.BPRegressor(random_state=0).fit(inputs, unit * target)
    by_hand = reference.outputs(
        model.coefs_, [-b for b in model.intercepts_], inputs, "relu", "linear"
    )
    assert by_hand[:, 0] == pytest.approx(model.predict(inputs))
    assert model.score(inputs, unit * target) > 0.47


@pytest.mark.parametrize("batch", [1, "full"])
def test_row_weights_move_the_fit_to_the_weighted_mean(batch):
    y, weights = np.arange(100) % 2 * 1.0, np.where(np.arange(100) % 2, 0.3, 0.1)
    keys = {"hidden": (), "batch_size": batch, "eta": 0.002, "max_epochs": 300, "scale": False}
    model = bp.BPRegressor(random_state=0, **keys).fit(np.zeros((100, 1)), y, sample_weight=weights)
    assert model.predict([[0]]) == pytest.approx([0.75], abs=0.02)


def test_sparse_input_and_several_labels():
    words = np.random.default_rng(0).integers(4, size=(200, 3))
    labels = np.column_stack([words[:, 0] == 1, words[:, 1] > 1]).astype(int)
    pipeline = make_pipeline(OneHotEncoder(), bp.BPClassifier(random_state=0)).fit(words, labels)
    assert np.array_equal(pipeline.predict(words), labels)


def test_an_unfinished_fit_and_saturating_inputs_warn():
    with pytest.warns(ConvergenceWarning, match="raise max_epochs"):
        bp.BPClassifier(max_epochs=3, random_state=0).fit(X, Y)
    with pytest.warns(UserWarning, match="start saturated"):
        bp.train(100 * X, Y == 0, seeds=1, max_epochs=1)


def test_regressor_generalises():
    inputs, target = load_diabetes(return_X_y=True)
    model = bp.BPRegressor(early_stopping=True, random_state=0)
    assert cross_val_score(model, scale(inputs), scale(target)).mean() > 0.45


def test_it_is_run_0_of_the_same_engine_with_scikit_learns_signs():
    keys = {"variant": "momentum", "eta": 0.05, "max_epochs": 150, "loss": "cross_entropy"}
    model = bp.BPClassifier(random_state=3, scale=False, **keys).fit(X, Y)
    runs = bp.train(X, np.eye(3)[Y], seed=3, seeds=2, **keys)
    assert np.array_equal(model.coefs_[0], runs.weights[0][0])
    assert model.n_iter_ == len(model.loss_curve_) == 150
    thresholds = [-bias for bias in model.intercepts_]
    expected = reference.outputs(model.coefs_, thresholds, X, output="softmax")
    assert model.predict_proba(X) == pytest.approx(expected)
    assert model.loss_curve_[-1] == pytest.approx(-np.log(expected[range(150), Y]).mean())


def test_softmax_on_two_classes_has_two_units():
    model = bp.BPClassifier(
        output="softmax", loss="cross_entropy", max_epochs=50, hidden=5, random_state=0
    )
    assert model.fit(X, Y == 0).score(X, Y == 0) == 1
    assert model.coefs_[-1].shape == (5, 2)


def test_the_largest_linear_output_wins_even_if_all_are_negative():
    model = bp.BPClassifier(hidden=(), output="linear", max_epochs=1, random_state=0).fit(X, Y)
    model.coefs_[0][:], model.intercepts_[0][:] = 0, [-3, -2, -1]
    assert set(model.predict(X)) == set(model.predict_proba(X).argmax(axis=1)) == {2}


def test_a_diverged_model_warns_and_does_not_predict():
    with pytest.warns(ConvergenceWarning, match="diverged"):
        model = bp.BPRegressor(eta=1e6, random_state=0).fit(X, Y)
    with pytest.raises(ValueError, match="diverged"):
        model.predict(X)


def test_weights_of_the_wrong_size_are_refused():
    model = bp.BPRegressor(max_epochs=1, hidden=5, random_state=0).fit(X, Y)
    model.coefs_[0] = model.coefs_[0][:1]
    with pytest.raises(ValueError, match="expected 31 weights"):
        model.predict(X)


def test_hydra_is_never_imported():
    code = "import bp, sys; bp.BPRegressor().fit([[0], [1]], [0, 1]); print('hydra' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
