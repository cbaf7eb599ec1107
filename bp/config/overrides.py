"""Command-line overrides, in Hydra's syntax."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Transformer
from hydra.errors import HydraException

from bp.errors import InputError

MAX_SWEEP_POINTS = 64
GROUPS = ("variant", "dataset", "experiment")
# Names of files and columns are taken as typed: Hydra's grammar would reject or reinterpret them.
TEXT_KEYS = (
    *("name", "question", "title", "about"),
    *("table", "file", "test", "group", "time", "sheet", "encoding"),
)
TEXT_LIST_KEYS = ("target", "ignore", "keep", "categorical")


class Override(NamedTuple):
    """One argument. Several `values` make a sweep. `prefix` is Hydra's +, ++ or ~, or empty."""

    key: str
    values: tuple[Any, ...]
    prefix: str = ""

    @property
    def is_text(self) -> bool:
        return self.key.rpartition(".")[2] in TEXT_KEYS + TEXT_LIST_KEYS

    def leaves(self) -> Iterator["Override"]:
        """One override for each key that a variant's or a data set's dictionary sets."""
        above_leaves = re.fullmatch(r"(variants|datasets)(\.[^.]*)?", self.key)
        if not (above_leaves and self.values and all(isinstance(v, dict) for v in self.values)):
            yield self
            return
        for keys in self.values:
            for key, value in keys.items():
                yield from Override(f"{self.key}.{key}", (value,), self.prefix).leaves()


def parse(arguments: Sequence[str]) -> list[Override]:
    overrides = [_parse_one(unquoted(argument)) for argument in arguments]
    plain = [override.key for override in overrides if not override.prefix]
    for key in plain:
        if plain.count(key) > 1:
            raise InputError(f"{key} is given twice; give it once, or sweep it as a,b")
    return overrides


def single_values(overrides: Sequence[Override]) -> dict[str, Any]:
    """For commands that cannot sweep."""
    for override in overrides:
        if len(override.values) != 1:
            raise InputError(f"{override.key}: give one value")
    return {override.key: override.values[0] for override in overrides}


def unquoted(text: str) -> str:
    """Without the quotes around it. Windows's cmd.exe passes single quotes on to the program."""
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"" else text


def _parse_one(argument: str) -> Override:
    prefixed, equals, text = argument.partition("=")
    key = re.sub(r"^(\+\+?|~)", "", prefixed)
    prefix, leaf = prefixed.removesuffix(key), key.rpartition(".")[2]
    if not equals:
        if prefix != "~":
            raise InputError(f"{argument}: expected key=value")
        return Override(key, (), prefix)
    if leaf == "target" and not text.startswith("["):  # one name, which may have a comma
        return Override(key, ([] if text == "null" else [unquoted(text)],), prefix)
    if leaf in TEXT_KEYS:
        return Override(key, (None if text == "null" else unquoted(text),), prefix)
    if key in GROUPS or leaf in TEXT_LIST_KEYS:
        inside = re.sub(r"^\[(.*)\]$", r"\1", text.strip(), flags=re.DOTALL)
        items = next(csv.reader([inside], skipinitialspace=True), [])
        return Override(key, ([unquoted(item.strip()) for item in items],), prefix)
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
    return Override(key, tuple(values), prefix)
