"""A result's path is a hash of its settings, its inputs and the code that computes it."""

import re
from functools import cache
from importlib.metadata import version

from bp.engine.contract import checked_rule
from bp.engine.settings import Settings
from bp.storage import fingerprint
from bp.storage.store import RESULTS

# For each kind of result: its source files and libraries, besides those behind its inputs.
DEPENDENCIES = {
    "tables": (
        ("data/**/*.py", "engine/settings.py", "validation.py", "languages.py", "storage/store.py"),
        ("numpy", "scikit-learn", "chardet", "python-calamine", "python-dateutil"),
    ),
    "prepare": (("study/train/preparation.py",), ()),
    "train": (("nn/*.py", "compiler/*.py", "engine/*.py", "study/train/*.py"), ("llvmlite",)),
    "evaluate": (
        (
            "study/**/*.py",
            "storage/model_file.py",
        ),
        ("scipy", "contourpy"),
    ),
    "plot": (("report/**/*.py", "report/**/*.yaml"), ("matplotlib",)),
    "report": (("report/templates/*",), ("jinja2", "latex2mathml", "pillow")),
}
SUFFIX = ".zip"


def result_path(kind: str, name: str, *content: object) -> str:
    """`name` makes the path readable in Snakemake's listings."""
    patterns, libraries = DEPENDENCIES[kind]
    key = fingerprint.of_values(
        content, fingerprint.of_source(*patterns), *map(_version, libraries)
    )
    readable = re.sub(r"[^A-Za-z0-9_.]+", "_", name)[:60].strip(".")
    return (RESULTS / kind / f"{readable}-{key}{SUFFIX}").as_posix()


def rule_digest(settings: Settings) -> str:
    """A hash of what the rule computes, so that editing one rule in a file retrains that one."""
    if settings.is_second_order:
        return ""  # it is bundled, so the source files' hash covers it
    return fingerprint.of_values(
        checked_rule(settings.rule_function, settings.rule_keys).operations
    )


def versions() -> dict[str, str]:
    libraries = {library for _, libraries in DEPENDENCIES.values() for library in libraries}
    return {
        name: _version(name)
        for name in ["bp-lab", *sorted({"snakemake", "hydra-core", *libraries})]
    }


@cache
def _version(library: str) -> str:
    return version(library)
