"""The default study, run as users run it."""

import re

import pytest

from bp.home import HOME
from tests.running import rows_of, run_snakemake

BP_VARIANTS = ["standard_bp", "accumulated_bp", "momentum", "adaptive_eta"]


@pytest.fixture(scope="module")
def report(default_study):
    return default_study[0] / "reports/default"


def test_the_textbook_results_appear(report):
    summary = {
        (r["dataset"], r["variant"]): r for r in rows_of((report / "summary.csv").read_bytes())
    }
    solved = [
        summary[name, "perceptron"]["solved"] for name in ("xor", "watermelon_alpha", "watermelon")
    ]
    assert solved == ["0", "0", "100"]
    assert all(int(summary["xor", variant]["solved"]) >= 95 for variant in BP_VARIANTS)
    assert (
        summary["xor", "perceptron"]["median_epochs"]
        == summary["xor", "momentum"]["test_score"]
        == ""
    )
    medians = {"watermelon": [2600, 2550, 270, 120], "watermelon_alpha": [5800, 5850, 580, 230]}
    for name, expected in medians.items():
        ours = [float(summary[name, variant]["median_epochs"]) for variant in BP_VARIANTS]
        assert ours == pytest.approx(expected, rel=0.15)
        assert float(summary[name, "momentum"]["baseline"]) == pytest.approx(9 / 17)
    assert len(rows_of((report / "runs.csv").read_bytes())) == 5 * 100 * (1 + 18 + 18)


def test_the_run_ends_with_the_summary_and_the_path(default_study):
    printed = default_study[1].stdout
    assert re.search(r"^adaptive_eta +100 / 100", printed, re.MULTILINE)
    assert printed.rstrip().endswith("index.html")


def test_the_report_is_small_and_says_nothing_of_this_machine(report):
    page = (report / "index.html").read_text("utf-8")
    assert len(page.encode()) < 5_000_000
    assert str(report.parent.parent) not in page
    assert str(HOME) not in page
    assert len(list(report.glob("models/*/*.npz"))) == 15
    assert len(list(report.glob("figures/*.svg"))) == len(
        set(re.findall('data-file="(.*?)"', page))
    )


def test_changing_one_variant_retrains_it_alone_and_going_back_nothing(
    copy_of_default_study, report
):
    changed = run_snakemake(copy_of_default_study, "variants.momentum.alpha=0.5")
    assert re.findall(r"trained (\w+) on", changed.stderr) == ["momentum"] * 3
    page = copy_of_default_study / "reports/default/index.html"
    assert "variants.momentum.alpha=0.5" in page.read_text("utf-8")
    assert "trained" not in run_snakemake(copy_of_default_study).stderr
    assert page.read_bytes() == (report / "index.html").read_bytes()


def test_snakemakes_own_options_work(copy_of_default_study):
    def output(*arguments):
        done = run_snakemake(copy_of_default_study, *arguments)
        return done.stdout + done.stderr

    assert re.search(r"^train +3$", output("variants.momentum.eta=0.2", "-n"), re.MULTILINE)
    assert 'label = "evaluate' in output("hidden=[8]", "--dag")
    assert "results/train/xor.momentum-" in output("--summary")
    output("--report", "snakemake.html")
    assert (copy_of_default_study / "snakemake.html").stat().st_size > 0


def test_the_first_screen_answers_and_the_page_is_short(report, opened):
    page = opened((report / "index.html").read_bytes())
    page.locator("#player").wait_for()
    for part, count in ("h1", 1), (".answer", 3), (".answers img", 3):
        boxes = [each.bounding_box() for each in page.locator(part).all()]
        assert [box["y"] + box["height"] < 768 for box in boxes] == [True] * count
    assert page.locator("#player").bounding_box()["y"] < 768
    assert page.evaluate("document.documentElement.scrollHeight") < 9000
    assert page.evaluate("[...document.images].every(image => image.naturalWidth && image.alt)")


def test_each_headline_names_the_summarys_winner_and_its_eta(report, opened):
    summary = rows_of((report / "summary.csv").read_bytes())
    cards = opened((report / "index.html").read_bytes()).locator(".answer").all_inner_texts()
    for name, text in ("xor", cards[0]), ("watermelon_alpha", cards[2]):
        raced = [row for row in summary if row["dataset"] == name and row["best_eta"]]
        best = min(raced, key=lambda row: float(row["median_operations_at_best_eta"]))
        assert re.match(rf"Use [^.]*{best['variant']}", text)
        assert (
            f"{float(best['median_epochs_at_best_eta']):.0f} epochs at η = {best['best_eta']}."
            in text
        )


def test_downloads_work_when_the_page_is_sent_alone(report, opened):
    page = opened((report / "index.html").read_bytes())
    for name in "runs.csv", "summary.csv":
        with page.expect_download() as started:
            page.locator(f'a[download="{name}"]').click()
        assert started.value.path().read_bytes() == (report / name).read_bytes()
    with page.expect_download() as started:
        page.locator('a[download="xor-speed.png"]').click()
    assert started.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_page_reads_on_a_phone_without_javascript(report, opened):
    page = opened((report / "index.html").read_bytes(), 360, java_script_enabled=False)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".answer").first.is_visible()
    assert not page.locator("#player").is_visible()
