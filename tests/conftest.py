import shutil
from pathlib import Path

import pytest
from hypothesis import settings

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
