"""Whole studies, run in this process."""

import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sklearn import datasets
from sklearn.impute import SimpleImputer
from sklearn.preprocessing import RobustScaler, StandardScaler

from bp.config.config_files import choices
from bp.data.table import Table
from bp.errors import InputError
from bp.storage import store
from bp.study.plan import entries
from bp.study.train.preparation import prepare
from tests import reference
from tests.running import evaluations_of, plan_for, report_of, rows_of, write_table

pytestmark = pytest.mark.usefixtures("folder")
BP_VARIANTS = "variant=[standard_bp,accumulated_bp,momentum,adaptive_eta]"
SHARING_A_FOLDER = settings(max_examples=15, suppress_health_check=list(HealthCheck))


def write_arrays(X, y):
    header = [*(f"x{index}" for index in range(X.shape[1])), "label"]
    write_table("t.csv", header, [[*x, label] for x, label in zip(X.tolist(), y, strict=True)])


def held_out_scores(*arguments):
    [evaluation] = evaluations_of(plan_for(*arguments))
    return {label: each.held_out.score.value for label, each in evaluation.outcomes.items()}


def prepared_table(*arguments):
    [job] = plan_for("table=t.csv", *arguments).preparations.values()
    return prepare(store.load(job.table, Table), job.source, job.seed)


def assert_honest(files):
    for name in files.keys() & {"summary.csv", "runs.csv", "curves.csv", "comparisons.csv"}:
        for row in rows_of(files[name]):
            assert not {cell.lower().lstrip("-") for cell in row.values()} & {"nan", "inf", "none"}
    for row in rows_of(files["runs.csv"]):
        assert (row["train_mse"] == "") == (row["status"] == "diverged")
        assert row["status"] != "solved" or float(row["train_mse"]) < 0.001
    visible = re.sub(r'(?s)<(style|script)>.*?</\1>|"data:.*?"', "", files["index.html"].decode())
    assert not re.findall(r"(?i)\b(nan|inf)\b", visible)


@pytest.mark.parametrize(
    ("name", "scikit_learn"),
    [
        ("iris", 0.953),
        ("wine", 0.983),
        ("breast_cancer", 0.979),
        ("digits", 0.977),
        ("diabetes", 0.47),
    ],
)
def test_defaults_come_close_to_a_scaled_scikit_learn_mlp(name, scikit_learn):
    write_arrays(*getattr(datasets, f"load_{name}")(return_X_y=True))
    scores = held_out_scores("table=t.csv", BP_VARIANTS, f"seeds={1 if name == 'digits' else 5}")
    assert min(scores.values()) >= scikit_learn - 0.02, scores


def test_shuffled_labels_score_at_chance():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(150, 20)), random.permutation(150) % 2
    # Each row stands twice, which a split that parted the copies would reward.
    write_arrays(np.vstack([X, X]), np.append(y, y))
    assert max(held_out_scores("table=t.csv", "seeds=3").values()) < 0.6


def test_copies_of_rows_do_not_narrow_the_interval():
    random = np.random.default_rng(0)
    X, y = random.normal(size=(50, 4)), random.permutation(50) % 2
    write_arrays(np.tile(X, (10, 1)), np.tile(y, 10))
    [evaluation] = evaluations_of(plan_for("table=t.csv", "variant=rprop", "seeds=3"))
    _, low, high = evaluation.outcomes["rprop"].test_score
    assert low < 0.5 < high
    assert high - low > 0.2


@pytest.mark.parametrize("keys", [[], ["protocol=folds"], ["train_rows=12"]])
def test_no_protocol_tests_a_row_on_its_own_copy(keys):
    X = np.random.default_rng(0).integers(5, size=(20, 6)) + 0.5
    write_arrays(np.vstack([X, X]), np.arange(40) % 2)
    prepared = prepared_table(*keys)
    assert len(prepared.tested) >= 16
    assert all(not set(split.train % 20) & set(split.test % 20) for split in prepared.splits)


def test_preprocessing_is_fitted_on_each_folds_training_rows():
    X, y = datasets.load_iris(return_X_y=True)
    X[::9, 1] = np.nan
    write_arrays(X, y)
    prepared = prepared_table("datasets.t.scale=standard")
    assert sorted(prepared.tested) == list(range(150))
    for split in prepared.splits[1:]:
        assert not set(split.train) & set(split.test)
        assert np.bincount(y[split.test]) == pytest.approx([10, 10, 10], abs=1)
        scaler = StandardScaler().fit(X[split.train])
        imputer = SimpleImputer().fit(scaler.transform(X[split.train]))
        theirs = imputer.transform(scaler.transform(X[split.test]))
        assert split.encoder.inputs(X[split.test]) == pytest.approx(theirs)


def test_robust_scaling_matches_scikit_learn_and_compresses_what_lies_far_out():
    X, y = datasets.load_iris(return_X_y=True)
    X[0, 0] = -9999
    write_arrays(X, y)
    ours = prepared_table().splits[0].encoder.inputs(X)
    theirs = RobustScaler(unit_variance=True).fit_transform(X)
    near = abs(theirs) < 3
    assert ours[near] == pytest.approx(theirs[near], abs=1e-3)
    assert ours[0, 0] == pytest.approx(-3 - np.log(-theirs[0, 0] - 2), abs=1e-3)


def test_a_category_seen_only_in_the_test_row_gives_no_input():
    write_table(
        "t.csv", ["kind", "label"], [["ab"[n % 2] if n else "rare", "uv"[n % 2]] for n in range(8)]
    )
    prepared = prepared_table()
    assert prepared.splits[1].encoder.inputs(prepared.table.values[:2]).tolist() == [
        [0, 0, 0],
        [0, 1, 0],
    ]


def test_a_truth_table_is_not_cross_validated():
    write_table("t.csv", ["a", "b", "y"], [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]])
    [row] = rows_of(report_of("table=t.csv", "variant=momentum", "figures=[]")["summary.csv"])
    assert (row["test_score"], row["train_score"]) == ("", "1")


def test_blocks_of_seeds_and_their_number_change_no_run(monkeypatch):
    arguments = "dataset=[watermelon_alpha]", "variant=[momentum]", "max_epochs=600", "figures=[]"
    whole = report_of(*arguments, "seeds=7")
    assert whole["runs.csv"].startswith(report_of(*arguments, "seeds=3")["runs.csv"])
    monkeypatch.setattr(entries, "MAX_JOB_SEEDS", 2)
    assert len(plan_for(*arguments, "seeds=7").trainings) == 4
    assert report_of(*arguments, "seeds=7") == whole


def test_the_race_chooses_on_other_seeds_and_flags_the_edge():
    arguments = "dataset=xor", "variant=momentum", "seeds=32"
    [evaluation] = evaluations_of(plan_for(*arguments, "race_etas=[0.03,0.1]"))
    outcome = evaluation.outcomes["momentum"]
    assert (outcome.race.best.eta, outcome.race.at_edge) == (0.1, True)
    assert outcome.race.best.epochs.tolist() == outcome.pace.epochs.tolist()
    assert outcome.race.medians[1] != np.median(outcome.pace.epochs)


def test_a_replay_shows_the_recorded_runs():
    plan = plan_for(
        "dataset=xor", "variant=momentum", "hidden=[2]", "max_epochs=4000", "race=false"
    )
    [evaluation] = evaluations_of(plan)
    outcome = evaluation.outcomes["momentum"]
    median, failed = outcome.replays
    assert (median.status, failed.status) == ("solved", "max_epochs")
    assert median.frames[-1].epoch == outcome.networks.epochs[0, outcome.example.seed]
    assert failed.frames[-1].epoch == 4000
    for replay in outcome.replays:
        epochs = [frame.epoch for frame in replay.frames]
        assert epochs == sorted({0, *epochs})
    low, high = evaluation.box
    layer = outcome.network.matrices(outcome.example.parameters)[0]
    for unit, ends in enumerate(median.frames[-1].lines):
        assert (low + ends * (high - low)) @ layer[1:, unit] == pytest.approx([layer[0, unit]] * 2)
    top_left = reference.outputs([layer[1:]], [layer[0]], np.array([low[0], high[1]]))
    assert median.frames[-1].units[:, 0, 0] == pytest.approx(top_left, abs=1e-3)


@SHARING_A_FOLDER
@given(
    dataset=st.sampled_from(["xor", "not", "watermelon_alpha", "sine", "iris"]),
    variants=st.lists(
        st.sampled_from(list(choices("variant"))), min_size=2, max_size=3, unique=True
    ),
    keys=st.fixed_dictionaries(
        {"seeds": st.sampled_from([1, 2, 7]), "max_epochs": st.sampled_from([1, 40])},
        optional={
            "eta": st.sampled_from(["1e-9", "1e6", "1e300", "auto", "0.1,1e6"]),
            "hidden": st.sampled_from(["[]", "[1]", "[3,2]"]),
            "activation": st.sampled_from(["relu", "identity", "rbf"]),
            "early_stopping": st.sampled_from(["true", "false"]),
            "weight_decay": st.just(1e3),
            "language": st.just("zh"),
        },
    ),
)
def test_any_config_gives_a_refusal_or_an_honest_report(dataset, variants, keys):
    arguments = [f"dataset={dataset}", f"variant={','.join(variants)}"]
    arguments += [f"{key}={value}" for key, value in keys.items()]
    try:
        plan_for(*arguments)
    except InputError as refusal:
        assert "\n" not in str(refusal)
    else:
        assert_honest(report_of(*arguments))


COLUMNS = {
    "plain": lambda random, rows: random.normal(size=rows),
    "huge": lambda random, rows: random.normal(size=rows) * 1e300,
    "minute": lambda random, rows: random.normal(size=rows) * 1e-300,
    "spike": lambda random, rows: np.append(random.normal(size=rows - 1), 1e300),
    "constant": lambda random, rows: np.full(rows, 3.0),
    "holes": lambda random, rows: random.choice(["", "1.5", "2.25", "7.5"], rows),
    "words": lambda random, rows: random.choice(["red", "$x$", "<b>", ""], rows),
}


@SHARING_A_FOLDER
@given(
    kinds=st.lists(st.sampled_from(list(COLUMNS)), min_size=1, max_size=3),
    target=st.sampled_from(["plain", "huge", "spike", 2, 3]),
    rows=st.sampled_from([9, 60]),
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_table_gives_an_honest_report(kinds, target, rows):
    random = np.random.default_rng(rows)
    labels = COLUMNS[target](random, rows) if target in COLUMNS else np.arange(rows) % target
    columns = [COLUMNS[kind](random, rows).tolist() for kind in kinds]
    write_table("t.csv", [*"uvw"[: len(kinds)], "y"], zip(*columns, labels.tolist(), strict=True))
    arguments = "table=t.csv", "target=y", "variant=[momentum,rprop]", "seeds=2", "max_epochs=20"
    assert_honest(report_of(*arguments))
