"""The report's wording in each language, from the files in catalogue/."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

MAX_LISTED = 5


@cache
def catalogue() -> dict[str, dict[str, str]]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    files = sorted(Path(__file__).with_name("catalogue").glob("*.yaml"))
    return dict(yaml.load(b"".join(file.read_bytes() for file in files), loader))


@dataclass(frozen=True)
class Translator:
    language: str

    def __call__(self, key: str, /, **fields: object) -> str:
        return self._template(key).format(**fields)

    def _template(self, key: str) -> str:
        return catalogue()[key][self.language]

    def listed(self, items: Sequence[str], most: int = MAX_LISTED, last: str = "and") -> str:
        if len(items) > most:
            items = [*items[: most - 1], self("list.others", count=len(items) - most + 1)]
        if len(items) < 2:
            return "".join(items)
        return self(f"list.{last}", first=self("list.comma").join(items[:-1]), last=items[-1])
