"""Turns the config's data sets into tables, so that a plan can be checked against them."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec.structs import asdict, replace

from bp import fingerprint
from bp.data.sources import Source, coded, load
from bp.data.table import MAX_FILE_BYTES, ReadOptions, Table
from bp.errors import InputError
from bp.home import HOME
from bp.settings import validated
from bp.study import store
from bp.study.addresses import address
from bp.study.options import Options, as_folder_name
from bp.study.overrides import TEXT_LIST_KEYS
from bp.study.suited import suited_protocol

MAX_LEAVE_ONE_OUT_ROWS = 500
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
        folds = {"leave_one_out": self.table.info.rows, "folds": self.source.folds}
        return 1 + folds.get(self.source.protocol, 0)

    @property
    def rows(self) -> int:
        """How many rows the main runs learn from."""
        return self.source.train_rows or self.table.info.rows


def sources(options: Options, keep_configured: bool) -> dict[str, Source]:
    """The study's data sets. `table=` replaces those that were not asked for by name."""
    guesses = asdict(options.read_options)
    configured = {
        name: validated(Source, columns_as_text(keys), f"datasets.{name}.")
        for name, keys in options.datasets.items()
    }
    if options.table is not None:
        own = {table_name(options.table): Source(file=options.table, **guesses)}
        return configured | own if keep_configured else own
    for key, value in guesses.items():
        if value != getattr(ReadOptions(), key):
            raise InputError(f"{key} describes your own table; give table=FILE too")
    return configured


def table_name(file: str) -> str:
    return as_folder_name(Path(file).stem)


def columns_as_text(keys: dict[str, Any]) -> dict[str, Any]:
    """YAML reads a column number as a number, and the reader takes names and numbers as text."""
    lists = {
        key: [str(column) for column in keys[key]]
        for key in TEXT_LIST_KEYS
        if isinstance(keys.get(key), list)
    }
    return keys | lists | ({"target": [str(keys["target"])]} if keys.get("target") else {})


def open_dataset(name: str, source: Source, folders: Sequence[Path]) -> Dataset:
    """Read a data set, or fetch it from results/. Its file is looked for in `folders`."""
    file = _find(source.file, folders)
    if file and file.exists() and not (file.is_file() or file.is_dir()):
        raise InputError(f"{file}: not a regular file; save the table first")
    # The reader refuses any other file, and says why.
    readable = file and file.is_file() and file.stat().st_size <= MAX_FILE_BYTES
    digest = fingerprint.of_file(file) if file and readable else ""
    suffix = file.suffix.lower() if file else ""
    path = address(
        "tables", name, digest, suffix, source.builtin, source.read_options, source.codes
    )
    store.discard_if_truncated(path)
    if Path(path).exists():
        table = store.load(path, Table)
    else:
        table = read_source(name, source, folders)
        store.save(path, table)
    digest = digest or hashlib.sha256(table.values.tobytes() + table.labels.tobytes()).hexdigest()
    dataset = Dataset(replace(source, protocol=suited_protocol(source, table)), table, path, digest)
    _check(name, dataset)
    return dataset


def read_source(name: str, source: Source, folders: Sequence[Path] = ()) -> Table:
    if (source.file is None) == (source.builtin is None):
        raise InputError(f"datasets.{name}: give either file or builtin")
    if source.builtin and source.read_options != ReadOptions():
        raise InputError(f"datasets.{name}: a builtin data set has no columns to choose")
    return coded(load(source, _find(source.file, folders)), source.codes)


def _find(file: str | None, folders: Sequence[Path]) -> Path | None:
    if file is None:
        return None
    given = Path(file).expanduser()
    candidates = [given, *(folder / given for folder in (*folders, HOME))]
    return next((path for path in candidates if path.exists()), given)


def _check(name: str, dataset: Dataset) -> None:
    source, reading = dataset.source, dataset.table.info
    inputs, classes = len(reading.schema.inputs), max(1, len(reading.class_counts))
    most = reading.rows - classes
    problems = [
        (
            (source.protocol == "holdout") != bool(source.train_rows),
            "protocol=holdout and train_rows go together",
        ),
        (
            source.protocol == "holdout" and not classes <= dataset.rows <= most,
            f"train_rows must be from {classes} to {most}",
        ),
        (
            source.protocol == "folds"
            and max(reading.class_counts or [reading.rows]) < source.folds,
            f"too few rows in each class for {source.folds} folds",
        ),
        (
            source.protocol == "leave_one_out" and not 3 <= reading.rows <= MAX_LEAVE_ONE_OUT_ROWS,
            f"leave-one-out needs 3 to {MAX_LEAVE_ONE_OUT_ROWS} rows",
        ),
        (
            source.image is not None and source.image[0] * source.image[1] != inputs,
            f"image does not match the {inputs} inputs",
        ),
        (
            dataset.splits * reading.rows * (inputs + classes) > MAX_ENCODED_CELLS,
            f"{reading.rows:,} rows × {inputs:,} inputs × {dataset.splits} splits is past the "
            f"limit of {MAX_ENCODED_CELLS:,} numbers; use fewer rows, or ignore=[…] some columns",
        ),
    ]
    for found, problem in problems:
        if found:
            raise InputError(f"{name}: {problem}")
