"""Published worked examples, and values computed by a separate program."""

import csv

import numpy as np
import pytest

import bp
from bp.home import HOME

CODES = "浅白 青绿 乌黑,蜷缩 稍蜷 硬挺,清脆 浊响 沉闷,模糊 稍糊 清晰,凹陷 稍凹 平坦,硬滑 软粘"
XOR = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])


def train_on_melons(variant, **keys):
    _, *rows = csv.reader((HOME / "data/watermelon3.csv").read_text("utf-8").splitlines())
    code = {word: n for group in CODES.split(",") for n, word in enumerate(group.split(), 1)}
    X = [[code.get(cell) or float(cell) for cell in row[1:-1]] for row in rows]
    draw = np.random.RandomState(0).random
    start = {"weights": [draw((8, 5)), draw((5, 1))], "thresholds": [draw(5), draw(1)]}
    return bp.train(X, [row[-1] == "是" for row in rows], variant, shuffle=False, **start, **keys)


@pytest.mark.parametrize("seeds", [1, 40])
@pytest.mark.parametrize(
    ("variant", "errors", "solved_at", "updates_per_epoch"),
    [
        ("accumulated_bp", [0.328634011999, 0.163718109691, 0.056553322905], 10565, 1),
        ("standard_bp", [0.322637158200, 0.169382428530, 0.056353177311], 11318, 17),
    ],
)
def test_watermelon(variant, errors, solved_at, updates_per_epoch, seeds):
    for epochs, error in zip([1, 100, 1000], errors, strict=True):
        runs = train_on_melons(variant, seeds=seeds, max_epochs=epochs)
        assert runs.train_mse == pytest.approx(error, abs=1e-11)
        assert set(runs.status) == {"max_epochs"}
    runs = train_on_melons(variant, seeds=seeds)
    assert runs.solved.all()
    assert set(runs.epochs) == {solved_at}
    assert set(runs.updates) == {solved_at * updates_per_epoch}
    assert runs.mse_curve[:, 0] == pytest.approx(errors[0], abs=1e-11)


def test_mazur():
    runs = bp.train(
        [[0.05, 0.10]],
        [[0.01, 0.99]],
        hidden=[2],
        weights=[[[0.15, 0.25], [0.20, 0.30]], [[0.40, 0.50], [0.45, 0.55]]],
        thresholds=[[-0.35, -0.35], [-0.60, -0.60]],
        eta=0.5,
        seeds=1,
        max_epochs=1,
    )
    hidden, output = (matrix[0].T.ravel() for matrix in runs.weights)
    assert hidden == pytest.approx([0.149780716, 0.199561432, 0.249751144, 0.299502287], abs=1e-9)
    assert output == pytest.approx([0.358916480, 0.408666186, 0.511301270, 0.561370121], abs=1e-9)
    assert runs.loss_curve[0, 0] == pytest.approx(0.280471447, abs=1e-9)


def test_xor_with_momentum():
    runs = bp.train(
        *XOR,
        "momentum",
        hidden=[2],
        weights=[[[0.432171, -0.038413], [0.448781, 0.036489]], [[0.272080], [0.081714]]],
        thresholds=[[0.27659, 0.40250], [-0.27930]],
        batch_size="full",
        eta=0.5,
        goal_mse=0.04 / 4,
        seeds=1,
    )
    assert runs.epochs[0] == 288
    assert 4 * runs.train_mse[0] == pytest.approx(0.039764, abs=1e-6)


@pytest.mark.parametrize(
    ("variant", "median"),
    [("standard_bp", 16000), ("accumulated_bp", 16000), ("momentum", 1600), ("adaptive_eta", 310)],
)
def test_median_epochs_on_xor(variant, median):
    runs = bp.train(*XOR, variant)
    assert runs.solved.sum() >= 95
    assert np.median(runs.epochs) == pytest.approx(median, rel=0.15)
