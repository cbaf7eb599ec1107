import html
import re
from string import Formatter
from typing import get_args
from xml.etree import ElementTree

import numpy as np
import pytest

from bp.config.options import FigureName, Topic
from bp.data.reader.delimited import SEPARATORS
from bp.data.reader.screening import Reason
from bp.languages import Language
from bp.report.answers import TOPICS
from bp.report.assembly import assemble
from bp.report.figures import FIGURES, draw
from bp.report.messages import Translator, catalogue
from bp.report.spreadsheets import as_csv
from bp.report.weight_tables import weight_tables
from tests import reference
from tests.running import evaluations_of, plan_for, report_of, rows_of, said, write_table

pytestmark = pytest.mark.usefixtures("folder")


def test_every_message_is_in_every_language_with_the_same_fields():
    for key, texts in catalogue().items():
        assert set(texts) == set(get_args(Language)), key
        english, chinese = (
            {field for _, field, *_ in Formatter().parse(t)} - {None} for t in texts.values()
        )
        assert english == chinese, key


def test_every_figure_reason_and_separator_has_its_words():
    assert set(TOPICS) == set(get_args(Topic))
    assert set(FIGURES) == set(get_args(FigureName))
    wanted = {f"figure.{name}{part}" for name in FIGURES for part in ("", ".caption")}
    wanted |= {f"dropped.{reason}" for reason in get_args(Reason)}
    wanted |= {f"separator.{name}" for name in SEPARATORS}
    assert wanted <= set(catalogue())


def test_twins_are_not_told_apart():
    text = said(
        "dataset=watermelon_alpha",
        "variant=momentum",
        "+variants.twin.alpha=0.9",
        "seeds=9",
        "race=false",
    )
    assert re.match(
        r"At η = 0.1, momentum \((\d+ epochs)\) and twin \(\1\) needed the fewest epochs, "
        "with no detectable difference",
        text,
    )
    assert "not detectably ahead of twin (" in text


def test_the_headline_claims_no_more_than_the_runs_show():
    few = said("dataset=xor", "seeds=5", "race=false")
    assert re.match(r"At η = 0.1, adaptive η needed the least[^.]*too few runs to be sure", few)
    assert not re.search(r"not detectably ahead of[^.]*perceptron", few)
    assert "nothing here" not in said("dataset=xor", "seeds=5", "variants.perceptron.goal_mse=0")


def test_the_two_textbook_rules_are_raced_at_reliable_etas():
    arguments = "experiment=standard_vs_accumulated", "dataset=watermelon_coded", "protocol=none"
    [evaluation] = evaluations_of(plan_for(*arguments))
    races = [outcome.race for outcome in evaluation.outcomes.values()]
    assert [(race.best.eta, race.best.median_epochs.value) for race in races] == [
        (1, pytest.approx(1252, rel=0.1)),
        (1, pytest.approx(1421, rel=0.1)),
    ]


def test_a_sweep_does_not_tie_fast_settings_with_slow_ones():
    sweep = "eta=0.03,0.1,0.5,2", "variants.momentum.alpha=0,0.5,0.9,0.99"
    plan = plan_for("dataset=xor", "variant=momentum", *sweep, "seeds=20", "max_epochs=5000")
    [evaluation] = evaluations_of(plan)
    assert (
        max(evaluation.outcomes[label].pace.median_epochs.value for label in evaluation.winners)
        < 400
    )


def test_exactly_half_of_the_runs_count_as_half():
    arguments = "dataset=xor", "variant=[perceptron,momentum]", "seeds=50", "race=false", "seed=1"
    [evaluation] = evaluations_of(plan_for(*arguments))
    budget = int(sorted(evaluation.outcomes["momentum"].pace.epochs)[24])
    text = said(*arguments, f"max_epochs={budget}")
    assert "momentum solved it in 25 of 50 runs" in text
    assert "nothing here" not in text


def test_each_point_of_a_sweep_is_described_by_its_own_protocol():
    arguments = "dataset=watermelon_alpha", "variant=rprop", "seeds=2", "max_epochs=5"
    page = report_of(*arguments, "protocol=folds,leave_one_out", "figures=[]")[
        "index.html"
    ].decode()
    assert "5-fold cross-validation. This applies to Rprop with protocol = folds." in page
    assert "each row in turn. This applies to Rprop with protocol = leave_one_out." in page


def test_the_page_says_how_many_rows_are_learnt_from():
    files = report_of("experiment=overtraining", "hidden=[3]", "max_epochs=5", "figures=[]")
    assert "it learns from 18; the other 12" in files["index.html"].decode()


@pytest.mark.parametrize("dataset", ["watermelon_alpha", "sine"])
def test_the_weights_on_the_page_give_its_outputs(dataset):
    arguments = f"dataset={dataset}", "variant=rprop", "seeds=3", "max_epochs=200", "race=false"
    [evaluation] = evaluations_of(plan_for(*arguments))
    outcome = evaluation.outcomes["rprop"]
    values = evaluation.table.values[outcome.example.rows]
    for grid in weight_tables(outcome, evaluation.table, Translator("en")):
        *weights, thresholds = ([number(cell) for cell in row[1:]] for row in grid.rows[:-1])
        values = reference.UNITS[grid.rows[-1][1].text](values @ np.array(weights) - thresholds)
    assert values == pytest.approx(outcome.example.outputs, abs=1e-3)


def number(cell):
    return float(cell.text.replace("−", "-").replace(",", ""))


def test_a_figure_that_leaves_entries_out_names_them_and_keeps_the_winner():
    plan = plan_for("dataset=xor", "eta=0.05,0.1,0.5,1", "seeds=12", "max_epochs=2000")
    [evaluation] = evaluations_of(plan)
    assert evaluation.winners[0] in evaluation.featured
    assert len(evaluation.featured) < len(evaluation.outcomes)
    page = assemble(plan.metadata, [evaluation], [draw(evaluation, plan.metadata.style)]).files
    assert "Not shown here: " in page["index.html"].decode()


def test_a_fast_rule_that_only_guesses_is_not_recommended():
    for source in "table=data/watermelon3.csv", "dataset=watermelon":
        arguments = source, "variant=[perceptron,adaptive_eta]", "seeds=30", "race=false"
        [evaluation] = evaluations_of(plan_for(*arguments))
        assert evaluation.outcomes["perceptron"].test_score.value < 9 / 17
        assert evaluation.winners[0] == "adaptive_eta"
    assert said(*arguments).startswith(
        "At η = 0.1, the perceptron fits these rows with the least arithmetic, but"
    )


def test_failures_are_named():
    assert "grew without bound for standard BP (25 of 25 runs)" in said(
        "dataset=sine", "variant=standard_bp", "eta=1e6", "seeds=5", "race=false"
    )
    text = said(
        "dataset=xor", "variant=[momentum,standard_bp]", "eta=1e6", "max_epochs=9", "race=false"
    )
    assert "nothing here reached the goal" in text
    assert "giving every row the same class" in text


def test_overtraining_is_claimed_only_where_it_appears():
    text = said("experiment=overtraining", "hidden=[30]", "max_epochs=3000")
    assert text.startswith("Plain training learns the noise")
    assert re.search(r"early stopping \([\d.]+\)[^;]* did better than plain training", text)
    assert "No overtraining appeared for plain training" in said(
        "experiment=overtraining", "hidden=[3]", "max_epochs=5"
    )


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@a", "'@a"),
        ("-1+1", "'-1+1"),
        ("+cmd", "'+cmd"),
        ("-1", "-1"),
        ("+", "+"),
    ],
)
def test_spreadsheet_formulas_stay_text(text, cell):
    assert rows_of(as_csv([{text: text}])) == [{cell: cell}]


def test_users_text_stays_text():
    names, labels = ["<script>x()</script>", r"$\frac{a$ {0}"], ["<img src=x>", "_$y^$"]
    write_table(
        "=A1 $(x)&.csv",
        [*names, "y"],
        [[n % 5 + 0.5, n % 3 + 0.5, labels[n % 2]] for n in range(12)],
    )
    files = report_of("table==A1 $(x)&.csv", "variant=rprop", "seeds=2")
    page = files["index.html"].decode()
    assert names[0] not in page
    assert labels[0] not in page
    assert html.escape(names[0]) in page
    assert "bp run 'table==A1 $(x)&.csv'" in html.unescape(page)
    assert rows_of(files["summary.csv"])[0]["dataset"] == "'=A1 $(x)&"
    drawn = ElementTree.fromstring(files["figures/=A1 $(x)&-boundaries-rprop.svg"])
    assert {*names, f"y = {labels[1]}"} <= set(drawn.itertext())


def test_a_wild_value_is_pointed_out_in_both_languages():
    write_table(
        "t.csv",
        ["density", "y"],
        [[40.608 if n == 3 else 0.3 + n / 40, "ab"[n % 2]] for n in range(17)],
    )
    for language, phrase in (
        ("en", "density is 40.608 on line 5"),
        ("zh", "第 5 行的 density 为 40.608"),
    ):
        files = report_of("table=t.csv", "variant=rprop", "max_epochs=5", f"language={language}")
        assert phrase in files["index.html"].decode()
