"""`bp trace` over several updates, against the compiled engine and a NumPy reference."""

import json
import re

import numpy as np
import pytest

import bp
from bp.cli import main
from bp.config.config_files import choices
from bp.home import HOME
from tests import reference

X, Y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([[0], [1], [1], [0]])


@pytest.fixture
def trace(capsys):
    def run(*arguments):
        main(["trace", *arguments])
        text = capsys.readouterr().out
        return json.loads(text) if "--json" in arguments else text

    return run


@pytest.mark.parametrize(
    "variant", sorted(choices("variant").keys() - {"recommended", "linear", "convolution"})
)
def test_three_epochs_end_where_the_engine_does(variant, trace):
    runs = bp.train(X, Y, variant, seeds=1, max_epochs=3, goal_mse=0, shuffle=False)
    steps = trace(f"variant={variant}", "--json", f"steps={runs.updates[0]}")["steps"]
    assert steps[-1]["epoch"] == 3
    for key, arrays in ("weights", runs.weights), ("thresholds", runs.thresholds):
        for ours, theirs in zip(steps[-1]["after"][key], arrays, strict=True):
            assert np.array(ours) == pytest.approx(theirs[0], abs=1e-10)


def test_a_batch_shows_each_rows_gradient_and_their_sum(trace):
    [step] = trace("variant=accumulated_bp", "--json")["steps"]
    start = [np.array(each) for key in ("weights", "thresholds") for each in step["before"][key]]
    by_row = [reference.sigmoid_gradient(start, X[[k]], Y[[k]])[1][0, 0] for k in range(4)]
    [line] = re.findall(r"∂w\[1,1\](.*)", trace("variant=accumulated_bp"))
    assert [*map(float, line.split())] == pytest.approx([*by_row, sum(by_row)], abs=1e-9)
    assert step["gradient"]["weights"][1][0][0] == pytest.approx(sum(by_row))


def test_kept_values_carry_over_and_are_printed(trace):
    first, second = trace("variant=momentum", "steps=2", "row=4", "--json")["steps"]
    assert [(each["rows"], each["epoch"]) for each in (first, second)] == [([4], 1), ([1], 2)]
    before, after, slope = (
        part["thresholds"][1][0]
        for part in (first["kept"]["velocity"], second["kept"]["velocity"], second["gradient"])
    )
    assert after == pytest.approx(0.9 * before - 0.1 * slope)
    assert re.search(r"new +velocity", trace("variant=momentum"))
    assert re.findall(r"rate +(\S+)", trace("variant=adaptive_eta", "steps=2")) == [
        "0.100000000",
        "0.150000000",
    ]


def test_it_speaks_chinese(trace):
    text = trace("variant=accumulated_bp", "steps=2", "language=zh")
    assert "误差逆传播" in text
    assert set(re.findall("[a-z]{3,}", text)) == {"gradient"}


def test_the_marking_script_in_the_docs_passes(capsys):
    [script] = re.findall(
        r"```python\n(.*?)```", (HOME / "docs/homework.md").read_text("utf-8"), re.DOTALL
    )
    exec(script, {})
    assert "agrees" in capsys.readouterr().out
    with pytest.raises(AssertionError):
        exec(script.replace("b * (1 - b) * ", ""), {})
