"""Held-out scores are real: no split lets a network see what it is tested on."""

from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import r2_score

from bp.cli import main
from bp.data.table import Table
from bp.errors import InputError
from bp.storage import store
from bp.study.train.preparation import prepare
from tests.running import evaluations_of, plan_for, report_of, rows_of, write_table

pytestmark = pytest.mark.usefixtures("folder")
QUICK = "variant=adam", "seeds=2", "max_epochs=150", "early_stopping=false"


def days(count):
    return [(date(2021, 1, 1) + timedelta(int(n))).strftime("%d %b %Y") for n in count]


def subjects(random):
    who = random.permutation(120) // 6
    X = random.normal(size=(20, 4))[who] + random.normal(0, 0.1, (120, 4))
    return {
        "Tier": who,
        **dict(zip("abcd", X.T, strict=True)),
        "y": random.permutation(20)[who] % 2,
    }


def dates(random):
    order, walks = random.permutation(120), random.normal(size=(4, 120)).cumsum(axis=1)
    return {"when": days(order), **dict(zip("abcy", walks[:, order], strict=True))}


def copies(random):
    ratings = np.tile(random.integers(1, 6, (3, 40)), 3)
    return {**dict(zip("abc", ratings, strict=True)), "y": np.tile(random.permutation(40) % 2, 3)}


def counter(random):
    a, b, y = random.normal(size=(3, 80))
    return {"No": range(1, 81), "a": a, "b": b, "y": np.sort(y)}


def write(columns, path="t.csv"):
    write_table(
        path, columns, zip(*(np.asarray(x).tolist() for x in columns.values()), strict=True)
    )


def splits_of(*arguments):
    """The pairs of rows learnt from and rows held out, for testing and then for validation."""
    plan = plan_for("table=t.csv", *arguments)
    [job], (training, *_) = plan.preparations.values(), plan.trainings.values()
    prepared = prepare(store.load(job.table, Table), job.source, job.seed)
    outer = [(split.train, split.test) for split in prepared.splits if len(split.test)]
    masks = [(each.train, prepared.validation(each, training.settings)) for each in prepared.splits]
    assert outer
    return outer, [(rows[~mask], rows[mask]) for rows, mask in masks]


def test_noise_is_rarely_said_to_beat_a_guess():
    claims = []
    for kind in subjects, dates, copies, counter:
        for seed in range(15):
            write(kind(np.random.default_rng(seed)))
            [evaluation] = evaluations_of(plan_for("table=t.csv", "target=y", *QUICK))
            claims.append(evaluation.outcomes["adam"].held_out.beats_a_guess)
    assert np.mean(claims) <= 0.05


@pytest.mark.parametrize("kind", [subjects, dates, copies])
def test_a_real_effect_is_still_found(kind):
    columns = kind(np.random.default_rng(0))
    columns["a"] = np.random.default_rng(1).normal(size=120) if kind != copies else columns["a"]
    write(columns | {"y": 1.5 * columns["a"] + np.random.default_rng(2).normal(0, 0.3, 120)})
    [evaluation] = evaluations_of(
        plan_for("table=t.csv", "target=y", "variant=momentum", "seeds=2")
    )
    assert evaluation.outcomes["momentum"].held_out.beats_a_guess


@pytest.mark.parametrize("keys", [[], ["protocol=leave_one_out"], ["folds=3"], ["train_rows=60"]])
@pytest.mark.parametrize("kind", [subjects, copies])
def test_no_split_parts_a_subject_or_copies(kind, keys):
    write(columns := kind(np.random.default_rng(0)))
    same = columns["Tier"] if kind == subjects else np.arange(120) % 40
    outer, inner = splits_of(*keys)
    assert all(not set(same[train]) & set(same[test]) for train, test in outer + inner)


@pytest.mark.parametrize("keys", [[], ["folds=3"], ["train_rows=60"]])
def test_held_out_rows_are_later(keys):
    write(dates(np.random.default_rng(0)))
    day, (outer, inner) = np.random.default_rng(0).permutation(120), splits_of(*keys)
    assert all(day[train].max() < day[test].min() for train, test in outer + inner)


def test_subjects_followed_over_time_are_tested_both_unseen_and_later():
    who, day = np.divmod(np.arange(240), 12)
    a, y = np.random.default_rng(0).normal(size=(2, 240))
    write({"patient": who, "date": days(day), "a": a, "y": y})
    for train, test in splits_of()[0]:
        assert day[train].max() < day[test].min()
        assert not set(who[train]) & set(who[test])


def test_the_common_points_of_a_coarse_grid_are_not_copies():
    random = np.random.default_rng(0)
    sex, deck = random.integers(2, size=300), random.integers(3, size=300)
    write({"sex": sex, "deck": deck, "y": (random.random(300) < 0.2 + 0.6 * sex) * 1})
    assert all(len(set(3 * sex[train] + deck[train])) == 6 for train, _ in splits_of()[0])


def test_a_class_with_one_row_does_not_stop_the_study():
    a = np.random.default_rng(0).normal(size=60)
    write({"a": a, "y": ["rare", *np.where(a[1:] > 0, "up", "down")]})
    [evaluation] = evaluations_of(plan_for("table=t.csv", "variant=rprop", "seeds=2"))
    assert evaluation.outcomes["rprop"].test_score.value > 0.9


def test_a_test_file_is_scored_with_the_saved_model_and_never_trained_on(capsys):
    a, b = np.random.default_rng(0).normal(size=(2, 90))
    write({"a": a[:60], "y": (a + b)[:60]})
    write({"y": (a + b)[58:], "a": a[58:]}, "test.csv")
    [(train, test)], _ = splits_of("test=test.csv")
    assert (train.tolist(), len(test)) == (list(range(58)), 32)
    files = report_of("table=t.csv", "test=test.csv", "variant=rprop", "seeds=1", "figures=[]")
    Path("m.npz").write_bytes(files["models/t/rprop.npz"])
    main(["predict", "m.npz", "test.csv"])
    answers = [float(row["prediction"]) for row in rows_of(capsys.readouterr().out)]
    [summary] = rows_of(files["summary.csv"])
    assert float(summary["test_score"]) == pytest.approx(r2_score((a + b)[58:], answers))


@pytest.mark.parametrize(("kind", "remedy"), [(subjects, "group=none"), (dates, "time=none")])
def test_a_test_file_that_overlaps_the_table_is_asked_about(kind, remedy):
    columns = kind(np.random.default_rng(0))
    write({name: x[:100] for name, x in columns.items()})
    write({name: x[100:] for name, x in columns.items()}, "test.csv")
    with pytest.raises(InputError, match=remedy):
        plan_for("table=t.csv", "test=test.csv")
    plan_for("table=t.csv", "test=test.csv", remedy)


def test_several_targets_are_each_scored_in_their_own_units(capsys):
    a, b, noise = np.random.default_rng(0).normal(size=(3, 200))
    write({"a": a, "b": b, "tonnes": 5000 + 1000 * (a + 0.5 * noise), "mm": (a - b) / 1000})
    files = report_of("table=t.csv", "target=[tonnes,mm]", "variant=rprop", "seeds=2")
    tonnes, mm = rows_of(files["targets.csv"])
    assert float(tonnes["rmse"]) == pytest.approx(500, rel=0.2)
    assert float(mm["rmse"]) < 0.0003
    [summary] = rows_of(files["summary.csv"])
    mean = (float(tonnes["test_score"]) + float(mm["test_score"])) / 2
    assert float(summary["test_score"]) == pytest.approx(mean)
    Path("m.npz").write_bytes(files["models/t/rprop.npz"])
    main(["predict", "m.npz", "t.csv"])
    answers = [float(row["prediction_mm"]) for row in rows_of(capsys.readouterr().out)]
    assert r2_score((a - b) / 1000, answers) > 0.95


@pytest.mark.parametrize(
    ("kind", "phrase"),
    [
        (subjects, "same Tier, or"),
        (dates, "periods of when"),
        (copies, "same inputs are held"),
    ],
)
def test_inspect_and_the_report_say_how_rows_are_held_out(kind, phrase, capsys):
    write(kind(np.random.default_rng(0)))
    main(["inspect", "t.csv"])
    assert phrase in capsys.readouterr().out
    assert phrase in report_of("table=t.csv", *QUICK, "figures=[]")["index.html"].decode()
