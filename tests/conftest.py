import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from tests.running import run_snakemake

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def default_study(tmp_path_factory):
    """The folder of one run of the default study, and what it printed. Tests only read it."""
    path = tmp_path_factory.mktemp("default")
    return path, run_snakemake(path)


@pytest.fixture
def copy_of_default_study(default_study, tmp_path):
    return Path(shutil.copytree(default_study[0], tmp_path / "copy"))


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None and not os.environ.get("CI"):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a page as if it had been sent alone. It must fetch nothing and log no error."""
    problems = []

    def open_page(content, width=1366, **options):
        (file := tmp_path / "sent.html").write_bytes(content)
        page = browser.new_page(viewport={"width": width, "height": 768}, **options)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "request",
            lambda sent: (
                sent.url.startswith(("data:", "blob:", file.as_uri())) or problems.append(sent.url)
            ),
        )
        page.goto(file.as_uri())
        return page

    yield open_page
    assert not problems
