"""Turns the config's data sets into tables, so that a plan can be checked against them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from bp.config.options import Options, table_name
from bp.config.overrides import TEXT_LIST_KEYS
from bp.data.protocol import count_splits, with_protocol
from bp.data.sources import Source, coded, load
from bp.data.table import MAX_FILE_BYTES, ReadOptions, Table
from bp.errors import InputError
from bp.home import HOME
from bp.storage import fingerprint, store
from bp.storage.cache_keys import result_path
from bp.validation import validated

SPLIT_KEYS = ("protocol", "folds", "train_rows")
# Every split's encoded rows are in memory at once.
MAX_ENCODED_CELLS = 150_000_000


@dataclass(frozen=True)
class Dataset:
    source: Source
    table: Table
    path: str
    sha256: str

    @property
    def splits(self) -> int:
        """How many networks one seed trains."""
        return count_splits(self.source, self.table)

    @property
    def rows(self) -> int:
        """How many rows the main runs learn from."""
        return self.source.train_rows or self.table.info.rows


def sources(options: Options) -> dict[str, Source]:
    """The study's data sets. Their own keys win over the top level's."""
    reading = asdict(options.read_options) | {"test": options.test}
    for key, value in reading.items():
        if options.table is None and value != getattr(Source(), key):
            raise InputError(f"{key} describes your own table; give table=FILE too")
    own_table = options.table and table_name(options.table)
    inherited = {key: getattr(options, key) for key in SPLIT_KEYS}
    return {
        name: validated(
            Source,
            inherited | (reading if name == own_table else {}) | columns_as_text(keys),
            f"datasets.{name}.",
        )
        for name, keys in options.datasets.items()
    }


def columns_as_text(keys: dict[str, Any]) -> dict[str, Any]:
    """YAML reads a column number as a number, and the reader takes names and numbers as text."""
    given = {key: keys[key] for key in (*TEXT_LIST_KEYS, "group", "time", "sheet") if key in keys}
    if "target" in given and not isinstance(target := given["target"], list):
        given["target"] = [] if target is None else [target]

    def as_text(value: Any) -> Any:
        if isinstance(value, list):
            return [str(column) for column in value]
        return str(value) if type(value) is int else value

    return keys | {key: as_text(value) for key, value in given.items()}


def open_dataset(name: str, source: Source, folders: Sequence[Path]) -> Dataset:
    """Read a data set, or fetch it from results/. Its files are looked for in `folders`."""
    digest, test_digest = (_digest(_find(file, folders)) for file in (source.file, source.test))
    content = digest, test_digest, source.builtin, source.read_options, source.codes
    path = result_path("tables", name, *content, bool(source.test))
    store.discard_if_truncated(path)
    if Path(path).exists():
        table = store.load(path, Table)
    else:
        table = read_source(name, source, folders)
        store.save(path, table)
    digest = digest or hashlib.sha256(table.values.tobytes() + table.labels.tobytes()).hexdigest()
    try:
        dataset = Dataset(with_protocol(source, table), table, path, digest)
        _check_size(dataset)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return dataset


def _digest(file: Path | None) -> str:
    """Empty for a file that the reader will refuse with its own reason."""
    if file and file.exists() and not (file.is_file() or file.is_dir()):
        raise InputError(f"{file}: not a regular file; save the table first")
    readable = file and file.is_file() and file.stat().st_size <= MAX_FILE_BYTES
    return fingerprint.of_file(file) if file and readable else ""


def read_source(name: str, source: Source, folders: Sequence[Path] = ()) -> Table:
    if (source.file is None) == (source.builtin is None):
        raise InputError(f"datasets.{name}: give either file or builtin")
    if source.builtin and (source.test or source.read_options != ReadOptions(image=source.image)):
        raise InputError(f"datasets.{name}: a builtin data set has no columns or files to choose")
    table = load(source, _find(source.file, folders), _find(source.test, folders))
    return coded(table, source.codes)


def _find(file: str | None, folders: Sequence[Path]) -> Path | None:
    if file is None:
        return None
    given = Path(file).expanduser()
    candidates = [given, *(folder / given for folder in (*folders, HOME))]
    return next((path for path in candidates if path.exists()), given)


def _check_size(dataset: Dataset) -> None:
    info = dataset.table.info
    inputs, outputs = len(info.schema.inputs), info.schema.outputs("softmax")
    if dataset.splits * info.rows * (inputs + outputs) > MAX_ENCODED_CELLS:
        raise InputError(
            f"{info.rows:,} rows × {inputs:,} inputs × {dataset.splits} splits is past the "
            f"limit of {MAX_ENCODED_CELLS:,} numbers; use fewer rows, or ignore=[…] some columns"
        )
