"""The files beside the page: tidy tables, and figures."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bp.errors import InputError
from bp.report.figures import export
from bp.report.shortening import text_width, told_apart
from tests.running import report_of, rows_of, write_table

pytestmark = pytest.mark.usefixtures("folder")
QUICK = "dataset=xor", "seeds=12", "max_epochs=3000", "race=false"
ALPHA = "variants.momentum.alpha"


def texts(svg):
    return [text for text in map(str.strip, ElementTree.fromstring(svg).itertext()) if text]


def test_a_two_key_sweep_has_its_own_columns_and_a_heat_map_of_every_point():
    files = report_of(
        *QUICK, "variant=momentum", "eta=0.1,0.5,2", f"{ALPHA}=0.5,0.9", "figures=[sweep]"
    )
    summary = rows_of(files["summary.csv"])
    assert [(row["eta"], row[ALPHA]) for row in summary] == [
        (e, a) for e in ("0.1", "0.5", "2") for a in ("0.5", "0.9")
    ]
    cells = [
        text for text in texts(files["figures/xor-sweep-momentum_solved.svg"]) if text.endswith("%")
    ]
    assert cells == [f"{int(row['solved']) / 12:.0%}" for row in summary]
    for name in "runs.csv", "curves.csv":
        assert {(row["eta"], row[ALPHA]) for row in rows_of(files[name])} == {
            (row["eta"], row[ALPHA]) for row in summary
        }
    medians = {row["setting"]: row["median_epochs"] for row in summary}
    pairs = [row for row in rows_of(files["comparisons.csv"]) if row["measure"] == "median_epochs"]
    assert len(pairs) == 15
    assert any(row["better"] == "a" for row in pairs)
    for row in pairs:
        assert (row["value_a"], row["value_b"]) == (
            medians[row["setting_a"]],
            medians[row["setting_b"]],
        )
        assert not row["better"] or float(row["p_value"]) < 0.025


def test_curves_end_at_the_runs_median_error():
    files = report_of(*QUICK, "variant=standard_bp", "figures=[]")
    errors = sorted(float(row["train_mse"]) for row in rows_of(files["runs.csv"]))
    last = rows_of(files["curves.csv"])[-1]
    assert (last["measure"], last["epoch"], float(last["median"])) == (
        "train_mse",
        "3000",
        pytest.approx((errors[5] + errors[6]) / 2),
    )


def test_figures_have_telling_names_one_title_and_the_same_bytes_in_every_format():
    arguments = (
        *QUICK,
        "variant=[perceptron,momentum]",
        "figures=[curves,boundaries]",
        "figure_formats=[svg,png,pdf]",
    )
    files = report_of(*arguments)
    names = {"xor-curves", "xor-boundaries-perceptron", "xor-boundaries-momentum"}
    assert {p for p in files if p.startswith("figures/")} == {
        f"figures/{n}.{kind}" for n in names for kind in ("svg", "png", "pdf")
    }
    assert files["figures/xor-curves.pdf"].startswith(b"%PDF")
    drawn = texts(files["figures/xor-curves.svg"])
    assert ("XOR" in drawn, drawn.count("Training MSE"), "Training error" in drawn) == (
        True,
        1,
        False,
    )
    assert "standardised" not in files["index.html"].decode()
    assert report_of(*arguments) == files


def test_a_png_is_refused_rather_than_drawn_with_empty_boxes(monkeypatch):
    monkeypatch.setattr(export, "CHINESE_FONTS", re.compile("no such font"))
    with pytest.raises(InputError, match="no installed font"):
        report_of(
            *QUICK, "variant=momentum", "figures=[curves]", "language=zh", "figure_formats=png"
        )


def test_the_chinese_report_has_the_books_names():
    page = report_of("seeds=2", "max_epochs=5", "race=false", "figures=[]", "language=zh")[
        "index.html"
    ].decode()
    for name in "标准 BP <code>standard_bp", "累积 BP", "动量", "异或", "西瓜":
        assert name in page


def test_a_chart_of_runs_that_all_diverged_says_so():
    files = report_of(
        "dataset=sine",
        "variant=standard_bp",
        "eta=1e6",
        "seeds=3",
        "race=false",
        "figures=[curves]",
    )
    assert "standard BP diverged in epoch 1" in texts(files["figures/sine-curves.svg"])


def test_a_chinese_table_keeps_its_labels_apart_and_shows_its_unlabelled_rows_early():
    labels = ["客户信用风险等级高", "客户信用风险等级低"]
    rows = [[n % 9 + n / 100, n % 4 + 0.5, n % 7 - 0.25, labels[n % 2]] for n in range(60)]
    write_table("客户.csv", ["a", "b", "c", "y"], [*rows, [12.345, 1.5, 2.75, ""]])
    files = report_of(
        "table=客户.csv",
        "variant=[perceptron,rprop]",
        "seeds=2",
        "max_epochs=20",
        "figures=[held_out,confusion]",
    )
    assert files["summary.csv"].startswith("\ufeffdataset".encode())
    assert {"客户信…高", "客户信…低"} <= set(texts(files["figures/客户-confusion-rprop.svg"]))
    page = files["index.html"].decode()
    assert page.index("<td>12.345</td>") < page.index('id="data-1"')
    assert "stops after an epoch without a mistake, after 50 epochs without progress" in page


@given(
    st.lists(st.text("客户高低ab -", max_size=14), min_size=1, max_size=6, unique=True),
    st.integers(6, 20),
)
def test_shortened_labels_stay_different(labels, width):
    cuts = told_apart(labels, width)
    assert len(set(cuts)) == len(labels)
    assert max(map(text_width, cuts)) <= width + len("1. ")
