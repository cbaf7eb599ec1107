"""The default study, run as users run it, and its page in a real browser."""

import os
import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from bp.home import HOME
from tests.running import rows_of, run_snakemake

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
BP_VARIANTS = ["standard_bp", "accumulated_bp", "momentum", "adaptive_eta"]


@pytest.fixture(scope="module")
def report(default_study):
    return default_study[0] / "reports/default"


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None and not os.environ.get("CI"):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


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
    assert len(list(report.glob("figures/*.svg"))) == page.count("<img ")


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


def test_the_slider_changes_the_picture_offline_and_without_errors(report, browser):
    page, problems = browser.new_page(), []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on(
        "request", lambda request: request.url.startswith("data:") or problems.append(request.url)
    )
    page.goto(address := (report / "index.html").as_uri())
    replay = page.locator(".replay").first
    trained = replay.locator(".scenes").screenshot()
    replay.locator("input").fill("0")
    assert replay.locator("output").inner_text() == "0"
    assert replay.locator(".scenes").screenshot() != trained
    replay.locator("button").click()
    replay.locator("output", has_text=re.compile("^[1-9]")).wait_for()
    assert page.evaluate("[...document.images].every(image => image.naturalWidth && image.alt)")
    assert problems == [address]


def test_the_page_reads_on_a_phone_without_javascript(report, browser):
    page = browser.new_page(java_script_enabled=False, viewport={"width": 360, "height": 700})
    page.goto((report / "index.html").as_uri())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".answer").first.is_visible()
    assert page.locator(".scenes .shown").first.is_visible()
    assert not page.locator(".controls").first.is_visible()
