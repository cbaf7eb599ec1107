"""A user's rule, from Python and from a file in the working folder."""

import math
import re
from pathlib import Path

import numpy as np
import pytest

import bp
from bp.cli import main
from bp.errors import InputError
from tests import reference
from tests.engine.test_rules import START, X, Y, assert_ends_at, train
from tests.running import plan_for, rows_of, run_snakemake

RULES = '''import numpy as np


def heavy_sign(gradient, eta, velocity, *, beta=0.9):
    """Δw = −η sign(v) <b>"""
    velocity = beta * velocity + (1 - beta) * gradient
    return -eta * np.sign(velocity), velocity


def plain(gradient, eta):
    return -eta * gradient
'''
STUDY = "dataset=xor", "variant=[mine,other,momentum]", "seeds=9", "max_epochs=300"


@pytest.fixture
def rules(folder):
    (folder / "conf/variant").mkdir(parents=True)
    Path("conf/variant/mine.yaml").write_text("rule: my_rules.heavy_sign\neta: 0.01")
    Path("conf/variant/other.yaml").write_text("rule: my_rules.plain")
    Path("my_rules.py").write_text(RULES, "utf-8")
    return Path("my_rules.py")


def heavy_sign(gradient, eta, velocity, *, beta=0.9):
    velocity = beta * velocity + (1 - beta) * gradient
    return -eta * np.sign(velocity), velocity


def scheduled(epoch, step, eta, gradient, weight, *, period=7):
    return -eta * (1 + np.cos(np.pi * step / period)) / np.sqrt(epoch) * gradient - 0.01 * weight


def in_place(gradient, size, last, *, grow=1.1, cautious=True):
    alias = size
    size += 0.01
    size[gradient * last > 0] *= grow if grow > 1 else 1
    if cautious:
        gradient[gradient * last < 0] = 0
    return -alias.clip(0, math.sqrt(grow)) * gradient, size, gradient


@pytest.mark.parametrize("seeds", [1, 12])
@pytest.mark.parametrize(
    ("rule", "names"),
    [
        (heavy_sign, "gradient eta"),
        (scheduled, "epoch step eta gradient weight"),
        (in_place, "gradient"),
    ],
)
def test_the_compiled_rule_does_what_the_function_does(rule, names, seeds):
    count = rule.__code__.co_argcount - len(names.split())
    parameters, kept = [*START], [[np.zeros_like(p) for _ in range(count)] for p in START]
    for step, first in enumerate([0, 10, 20] * 4, 1):
        rows = slice(first, first + 10)
        for i, gradient in enumerate(reference.sigmoid_gradient(parameters, X[rows], Y[rows])):
            given = {"gradient": gradient, "weight": parameters[i], "eta": 0.1, "step": step}
            result = rule(*map((given | {"epoch": (step + 2) // 3}).get, names.split()), *kept[i])
            change, *kept[i] = result if count else [result]
            parameters[i] = parameters[i] + change
    assert_ends_at(train("standard_bp", 4, rule=rule, batch_size=10, seeds=seeds), parameters)


def test_eta_auto_finds_the_scale_of_a_rule():
    runs = bp.train(X, Y, rule=heavy_sign, beta=0.8, eta="auto", seeds=3, max_epochs=300)
    assert runs.eta[0] <= 0.03
    assert runs.train_mse.max() < 0.1


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("if gradient > 0: return -eta", r"line 3: if, .*use np\.where"),
        ("return math.sqrt(eta)", r"line 3: .*np\.sqrt"),
        ("return np.sort(gradient)", r"line 3: np\.sort cannot be compiled; use"),
        ("return gradient / np.linalg.norm(gradient)", r"line 3: np\.norm cannot"),
        ("return gradient / abs(gradient).max()", r"line \d: a rule treats each weight on its own"),
        ("return gradient * np.random.rand()", "line 2: the rule changes from call to call"),
        ("return gradient, eta", "line 2: the rule must return just Δw"),
        ("return gradent", "line 3: NameError: name 'gradent'"),
        ("return (", "line 3: SyntaxError"),
    ],
)
def test_a_rule_that_cannot_be_compiled_gets_one_line(rules, body, message):
    rules.write_text(f"import math, numpy as np\ndef plain(gradient, eta):\n    {body}\n", "utf-8")
    with pytest.raises(InputError, match=rf"^my_rules\.py, {message}[^\n]*$"):
        plan_for("dataset=xor", "variant=other")


@pytest.mark.parametrize(
    ("argument", "message"),
    [
        ("variants.mine.rule=my_rules.heavy", "did you mean 'heavy_sign'"),
        ("variants.mine.rule=rules.heavy_sign", r"no rules\.py in the working folder"),
        ("variants.mine.bta=0.5", r"did you mean 'variants\.mine\.beta'"),
        ("variants.mine.beta=high", "expected a number"),
    ],
)
def test_a_wrong_name_or_key_is_refused(rules, argument, message):
    with pytest.raises(InputError, match=message):
        plan_for(*STUDY, argument)


def test_editing_a_rule_retrains_it_alone(rules):
    before = plan_for(*STUDY).trainings
    rules.write_text("# A comment.\n" + RULES.replace("np.sign", "np.tanh"), "utf-8")
    changed = [job.title for path, job in plan_for(*STUDY).trainings.items() if path not in before]
    assert changed == ["mine on xor"]


def test_it_is_swept_raced_and_reported(rules, folder):
    run_snakemake(folder, *STUDY, "variants.mine.beta=0.5,0.8", "race_etas=[0.01,0.1]")
    rows = rows_of(Path("reports/default/summary.csv").read_bytes())
    first, second = (row for row in rows if row["variant"] == "mine")
    assert first["median_epochs"] != second["median_epochs"]
    assert first["best_eta"]
    assert "sign(v) &lt;b&gt;" in Path("reports/default/index.html").read_text("utf-8")


def test_it_is_traced(rules, capsys):
    main(["trace", "variant=mine", "row=4", "beta=0.5"])
    changes = re.findall(r"^[vwγθ]\[.*\] +\S+ +-?(\S+)", capsys.readouterr().out, re.MULTILINE)
    assert changes == ["0.010000000"] * 21
