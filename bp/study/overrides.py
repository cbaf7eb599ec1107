"""Command-line overrides, in Hydra's syntax."""

import csv
import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Transformer
from hydra.errors import HydraException

from bp.errors import InputError

MAX_SWEEP_POINTS = 64
GROUPS = ("variant", "dataset", "experiment")
# Names of files and columns are taken as typed: Hydra's grammar would reject or reinterpret them.
TEXT_KEYS = ("name", "question", "table", "file", "group", "time", "sheet", "encoding")
TEXT_LIST_KEYS = ("target", "ignore", "keep", "categorical")


class Override(NamedTuple):
    """Several `values` make a sweep, and none deletes the key."""

    key: str
    values: tuple[Any, ...]
    adds: bool = False

    @property
    def is_text(self) -> bool:
        return self.key.rpartition(".")[2] in TEXT_KEYS + TEXT_LIST_KEYS


def parse(arguments: Sequence[str]) -> dict[str, Override]:
    overrides: dict[str, Override] = {}
    for argument in arguments:
        override = _parse_one(argument)
        if override.key in overrides:
            raise InputError(f"{override.key} is given twice; give it once, or sweep it as a,b")
        overrides[override.key] = override
    return overrides


def single_values(overrides: Mapping[str, Override]) -> dict[str, Any]:
    """For commands that cannot sweep."""
    for key, override in overrides.items():
        if len(override.values) != 1:
            raise InputError(f"{key}: give one value")
    return {key: override.values[0] for key, override in overrides.items()}


def _parse_one(argument: str) -> Override:
    prefixed, equals, text = argument.partition("=")
    key, adds = prefixed.lstrip("+~"), prefixed.startswith("+")
    if prefixed.startswith("~"):
        return Override(key, ())
    if not equals:
        raise InputError(f"{argument}: expected key=value")
    leaf = key.rpartition(".")[2]
    if leaf == "target" and not text.startswith("["):  # one name, which may have a comma
        return Override(key, ([] if text == "null" else [_unquoted(text)],), adds)
    if leaf in TEXT_KEYS:
        return Override(key, (None if text == "null" else _unquoted(text),), adds)
    if key in GROUPS or leaf in TEXT_LIST_KEYS:
        inside = re.sub(r"^\[(.*)\]$", r"\1", text.strip(), flags=re.DOTALL)
        items = next(csv.reader([inside], skipinitialspace=True), [])
        return Override(key, ([_unquoted(item.strip()) for item in items],), adds)
    try:
        parsed = OverridesParser.create().parse_override(f"key={text}")
        values = [parsed.value()]
        if parsed.is_sweep_override():
            sweep = parsed.sweep_iterator(Transformer.identity)
            values = [parsed._convert_value(each) for each in islice(sweep, MAX_SWEEP_POINTS + 1)]
    except (HydraException, ValueError, RecursionError):
        values = []
    if not values:
        raise InputError(f"{argument}: cannot read this value")
    return Override(key, tuple(values), adds)


def _unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text
