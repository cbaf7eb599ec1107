"""`recommended` and `linear`, the scores beside accuracy, and taking a model away."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model, metrics

import bp
from bp.cli import main
from bp.nn.ensemble import side_by_side
from bp.nn.network import Network
from bp.report.findings import findings
from bp.report.wording import Wording
from bp.study.evaluate import statistics
from bp.study.evaluate.metrics import auc_errors
from tests import reference
from tests.running import evaluations_of, plan_for, report_of, rows_of, write_table

pytestmark = pytest.mark.usefixtures("folder")
MODELS = "table=t.csv", "target=y", "variant=[recommended,linear]", "seeds=1"


def write(X, y):
    header = ["sample_id", *(f"x{index}" for index in range(X.shape[1])), "y"]
    rows = (
        [f"S{n:04}", *x, label]
        for n, (x, label) in enumerate(zip(X.tolist(), y.tolist(), strict=True))
    )
    write_table("t.csv", header, rows)


def evaluated(*arguments):
    [evaluation] = evaluations_of(plan := plan_for(*arguments))
    return evaluation, " ".join(findings(evaluation, Wording.of(evaluation, plan.metadata.style)))


def test_they_join_the_default_variants_on_a_table():
    write(np.random.default_rng(0).normal(size=(60, 2)), np.arange(60) % 2)
    assert [*plan_for("table=t.csv").metadata.style.variants][5:] == ["recommended", "linear"]
    assert [*plan_for("table=t.csv", "variant=rprop").metadata.style.variants] == ["rprop"]


def test_an_ensemble_averages_its_members_net_outputs():
    member, whole = (
        Network((3, 4, 2, 2), "tanh", "linear"),
        Network((3, 12, 6, 2), "tanh", "linear"),
    )
    random = np.random.default_rng(0)
    members, X = random.normal(size=(3, member.size)), random.normal(size=(5, 3))

    def outputs(network, parameters):
        weights, thresholds = zip(*network.split(parameters), strict=True)
        return reference.outputs(weights, thresholds, X, "tanh", "linear")

    expected = np.mean([outputs(member, each) for each in members], axis=0)
    assert outputs(whole, side_by_side(whole, 3, members)[0]) == pytest.approx(expected)


def test_linear_is_ridge_regression():
    random = np.random.default_rng(0)
    X = random.normal(size=(50, 4))
    y = X @ [3, -2, 0, 1] + random.normal(size=50)
    runs = bp.train(X, y, "linear", seeds=1)
    ridge = linear_model.Ridge(50 * runs.weight_decay[0]).fit(X, y)
    assert runs.weights[0][0, :, 0] == pytest.approx(ridge.coef_, abs=1e-6)


def test_sentinels_do_not_blind_any_variant_and_the_inputs_that_matter_are_found():
    random = np.random.default_rng(0)
    X = random.normal(size=(200, 4))
    write(np.where(random.random(X.shape) < 0.02, -9999, X), (X[:, 0] + X[:, 2] > 0) * 1)
    evaluation, _ = evaluated("table=t.csv", "seeds=2")
    scores = {label: each.test_score.value for label, each in evaluation.outcomes.items()}
    assert scores["recommended"] > 0.9
    assert min(scores.values()) > 0.75, scores
    assert set(evaluation.outcomes["recommended"].held_out.importance.argsort()[2:]) == {0, 2}


def test_no_variant_overfits_a_small_table():
    random = np.random.default_rng(1)
    X = random.normal(size=(32, 6))
    write(X, X @ random.normal(size=6) + random.normal(size=32))
    evaluation, text = evaluated("table=t.csv", "seeds=2", "folds=8")
    assert min(each.test_score.value for each in evaluation.outcomes.values()) > 0.5
    assert "A hidden layer brings no detectable gain" in text


def test_a_tiny_classification_is_still_fitted_and_its_model_is_not_oversold():
    files = report_of("table=data/watermelon3.csv", "variant=momentum", "seeds=3", "figures=[]")
    assert rows_of(files["summary.csv"])[0]["train_score"] == "1"
    assert "momentum, but it is not detectably better than a guess" in files["index.html"].decode()


def test_a_hidden_layer_is_credited_where_it_pays():
    X = np.random.default_rng(0).normal(size=(200, 2))
    write(X, (X[:, 0] * X[:, 1] > 0) * 1)
    evaluation, text = evaluated(*MODELS)
    assert "A hidden layer is worth having" in text
    assert evaluation.to_use.label == "recommended"


def test_a_rare_class_is_judged_by_auc():
    random = np.random.default_rng(0)
    X = random.normal(size=(600, 3))
    write(X, (X[:, 0] + 1.3 * random.normal(size=600) > 2.7) * 1)
    evaluation, text = evaluated(*MODELS)
    assert evaluation.verdict.kind == "best"
    assert "judged by AUC" in text


@pytest.mark.parametrize("positives", [5, 30])
def test_auc_matches_scikit_learn_and_its_interval_covers(positives):
    random, labels, covered = np.random.default_rng(0), (np.arange(200) < positives) * 1.0, []
    for _ in range(300):
        scores = random.normal(size=200) + 1.19 * labels  # an AUC of 0.8
        [errors] = auc_errors(np.column_stack([-scores, scores])[None], labels[:, None], 2)
        value, low, high = statistics.auc(errors, np.arange(200), positives, [])
        covered.append(low <= 0.8 <= high)
    assert value == pytest.approx(metrics.roc_auc_score(labels, scores))
    assert np.mean(covered) >= 0.93


@pytest.mark.parametrize("classes", [True, False])
def test_the_summarys_scores_follow_from_the_exported_predictions(classes):
    random = np.random.default_rng(0)
    X = random.normal(size=(90, 2))
    y = X[:, 0] + random.normal(size=90)
    write(X, (y > 0.3) * 1 if classes else 100 * y)
    files = report_of(*MODELS)
    Path("held_out.csv").write_bytes(files["held_out/t.csv"])
    rows = pd.read_csv("held_out.csv").query("variant == 'recommended'")
    summary, pair = rows_of(files["summary.csv"])[0], (rows.label, rows.prediction)
    assert set(rows.fold) == {1, 2, 3, 4, 5}
    assert rows.sample_id.tolist() == [f"S{row - 1:04}" for row in rows.row]
    if classes:
        expected = {"auc": metrics.roc_auc_score(rows.label, rows.probability_1)}
        expected["balanced_accuracy"] = metrics.balanced_accuracy_score(*pair)
    else:
        expected = {"rmse": metrics.root_mean_squared_error(*pair)}
        expected["mae"] = metrics.mean_absolute_error(*pair)
    assert {name: float(summary[name]) for name in expected} == pytest.approx(expected)
    assert "bp predict reports/t/models/t/" in files["index.html"].decode()


@pytest.mark.parametrize("labels", [["01", "=1+1"], [3, 7]])
def test_load_and_predict_agree_and_keep_labels_and_ids(labels, capsys):
    X = np.random.default_rng(0).normal(size=(60, 2))
    write(X, y := np.array(labels)[(X[:, 0] > 0) * 1])
    Path("m.npz").write_bytes(report_of(*MODELS, "figures=[]")["models/t/recommended.npz"])
    main(["predict", "m.npz", "t.csv"])
    printed = capsys.readouterr()
    assert "accuracy " in printed.err
    rows, model = rows_of(printed.out), bp.load("m.npz")
    assert [row["sample_id"] for row in rows[:2]] == ["S0000", "S0001"]
    frame = pd.DataFrame({"X1": X[:, 1], "x0": X[:, 0]})
    assert (model.predict(frame) == y).mean() > 0.95
    assert model.predict(frame).tolist() == model.predict("t.csv").tolist()
    shares = [float(row[f"probability_{labels[1]}"]) for row in rows]
    assert model.predict_proba(frame)[:, 1] == pytest.approx(shares)
    assert (model.table, model.classes_.tolist()) == ("t", labels)
    code = "import bp, sys; bp.load('m.npz').predict('t.csv'); print('llvmlite' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
