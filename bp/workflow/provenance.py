"""Which of the user's tables a report was made from, according to its config.yaml."""

from pathlib import Path
from typing import NamedTuple

import msgspec

# Data sets that ship with bp-lab and read this file are not the user's.
BUNDLED_TABLE = "data/watermelon3.csv"


class TableFile(NamedTuple):
    file: str
    sha256: str | None

    def is_same(self, other: "TableFile") -> bool:
        """A table may be edited or moved, but not both at once."""
        same_content = self.sha256 is not None and self.sha256 == other.sha256
        return same_content or Path(self.file).resolve() == Path(other.file).resolve()


class _Dataset(msgspec.Struct):
    file: str | None = None
    sha256: str | None = None


class _Config(msgspec.Struct):
    table: str | None = None
    datasets: dict[str, _Dataset] = {}
    resolved: dict[str, _Dataset] = {}


def own_tables(config_text: str | bytes) -> list[TableFile]:
    try:
        config = msgspec.yaml.decode(config_text, type=_Config)
    except msgspec.DecodeError:
        return []
    hashes = {
        each.file: config.resolved.get(name, each).sha256 for name, each in config.datasets.items()
    }
    files = [config.table, *(file for file in hashes if file != BUNDLED_TABLE)]
    return [TableFile(file, hashes.get(file)) for file in dict.fromkeys(files) if file]
