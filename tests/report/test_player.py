"""The page in a real browser: the player's controls, and printing."""

import re

import pytest

from tests.running import report_of, rows_of, write_table

pytestmark = pytest.mark.usefixtures("folder")
PAPER_WIDTH = 703  # A4 within the page's margins, in CSS pixels


def picture(page):
    return page.inner_html(".stage")


def test_the_playground_shows_each_stored_setting_by_keyboard(opened):
    small = "dataset=[xor,rings]", "variant=[standard_bp,momentum]", "eta=0.3,3", "hidden=[1],[4]"
    files = report_of("experiment=playground", *small, "seeds=8", "max_epochs=400", "figures=[]")
    page = opened(files["index.html"], reduced_motion="reduce")
    page.locator("#player").wait_for()
    assert page.locator(".plane").bounding_box()["y"] < 400
    menus = page.locator("select.choice").all()
    for row in rows_of(files["summary.csv"]):
        for menu, key in zip(menus, ["dataset", "variant", "eta", "hidden"], strict=True):
            menu.select_option(row[key])
        assert f"At η = {row['eta']}, {row['solved']} of 8 runs" in page.inner_text(".summary")
        assert page.locator(".units > svg").count() == int(row["hidden"].strip("[]"))
        assert page.get_attribute(".solved", "d").count("M") == int(row["solved"])

    trained = picture(page)
    menus[3].focus()
    page.keyboard.press("ArrowUp")
    assert page.locator(".units > svg").count() == 1
    page.keyboard.press("ArrowDown")
    assert picture(page) == trained
    page.locator("#player input").press("Home")
    assert (page.inner_text("output"), page.inner_text(".state")) == ("0", "untrained")
    assert picture(page) != trained
    page.locator("#player button").press("Enter")
    page.locator("output", has_text=re.compile("^[1-9]")).wait_for()


def test_a_sweep_on_a_users_table_gets_the_same_controls_on_a_phone(opened):
    rows = [[n % 7 + n / 50, n % 5 - n / 70, ["<b>", "是", "c"][n % 3]] for n in range(60)]
    write_table("t.csv", ["<i>u", "v", "y"], rows)
    arguments = "variant=[rprop,levenberg_marquardt]", "eta=0.01,0.1", "seeds=2", "max_epochs=30"
    page = opened(report_of("table=t.csv", *arguments, "figures=[]")["index.html"], 360)
    page.locator("#player").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert "y = <b>" in page.inner_text(".legend")
    page.get_by_label("rule").select_option("levenberg_marquardt")
    assert page.inner_text("#player button") == "Pause"
    assert "Training stopped after" in page.inner_text(".summary")


def test_nothing_is_wider_than_the_paper_and_folded_parts_print(opened):
    files = report_of("experiment=overtraining", "seeds=2", "max_epochs=20", "figures=[sweep]")
    page = opened(files["index.html"], PAPER_WIDTH)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(".layers table").last.is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PAPER_WIDTH
