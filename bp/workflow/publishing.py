"""Replaces a folder in reports/ as a whole, keeping the user's files and earlier models."""

import json
import os
import shutil
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from bp.errors import InputError
from bp.storage.store import RESULTS
from bp.workflow.provenance import own_tables

REPORTS = Path("reports")
#: Lists the files that bp-lab wrote, which are the only ones it ever removes.
MANIFEST = ".bp-lab.json"


class Published(NamedTuple):
    """The page's path, the models that it replaced or dropped, and where those are kept."""

    page: Path
    displaced: list[str]
    archive: Path


def check_destination(name: str, config: str | None = None) -> None:
    """With the new report's `config`, also refuse a folder that belongs to another table."""
    folder = REPORTS / name
    if folder.is_symlink() or folder.is_file():
        raise InputError(f"name={name}: {folder} is a file or a link; choose another name")
    if not (folder / MANIFEST).exists():
        _check_clashes(folder, ["index.html", "summary.csv", "runs.csv", "config.yaml"])
    theirs, ours = own_tables(_read(folder / "config.yaml")), own_tables(config or "")
    if theirs and ours and not any(a.is_same(b) for a in theirs for b in ours):
        raise InputError(
            f"{folder} holds the report on another table, {theirs[0].file}; "
            f"give name=NEW_NAME for a folder of its own, or name={name} to replace that report"
        )


def publish(name: str, files: Mapping[str, bytes]) -> Published:
    """Stopped at any point, the next call puts things right."""
    folder, new, old = REPORTS / name, REPORTS / f".{name}.new", REPORTS / f".{name}.old"
    contents = {**files, MANIFEST: json.dumps(sorted(files), indent=0).encode()}
    # A killed run's last job may still be here.
    with FileLock(RESULTS / ".publish.lock"):
        shutil.rmtree(new, ignore_errors=True)
        _clear_away(old, folder)
        displaced, archive = _displaced(folder, files), _next_archive(folder)
        kept = [*displaced, "config.yaml", "summary.csv"] if displaced else []
        contents |= {f"{archive}/{path}": _read(folder / path) for path in kept}
        if not all(_holds(folder / path, content) for path, content in contents.items()):
            _check_clashes(folder, files, _written(folder))
            try:
                for path, content in contents.items():
                    (new / path).parent.mkdir(parents=True, exist_ok=True)
                    (new / path).write_bytes(content)
                if folder.exists():
                    folder.rename(old)
                new.rename(folder)
            finally:
                shutil.rmtree(new, ignore_errors=True)
                _clear_away(old, folder)
    return Published(folder / "index.html", displaced, folder / archive)


def _displaced(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """The models that `files` would replace or drop, if either report is on a user's table."""
    configs = _read(folder / "config.yaml"), files.get("config.yaml", b"")
    if not any(map(own_tables, configs)):
        return []
    models = [path for path in sorted(_written(folder)) if path.startswith("models/")]
    present = {path: _read(folder / path) for path in models}
    return [path for path, content in present.items() if content and content != files.get(path)]


def _next_archive(folder: Path) -> str:
    """Archives are left out of the manifest, so they count as the user's and are never removed."""
    numbers = [int(each.name) for each in folder.glob("earlier/*") if each.name.isdecimal()]
    return f"earlier/{max(numbers, default=0) + 1}"


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _written(folder: Path) -> set[str]:
    try:
        return set(json.loads((folder / MANIFEST).read_bytes()))
    except (FileNotFoundError, ValueError):
        return set()


def _check_clashes(folder: Path, paths: Iterable[str], ours: Container[str] = ()) -> None:
    """Refuse if something of the user's is where a file or a folder has to go."""
    for path in sorted(paths):
        parents = [folder / parent for parent in Path(path).parents]
        blockers = [each for each in parents if each.is_symlink() or each.is_file()]
        if blockers or (path not in ours and os.path.lexists(folder / path)):
            own = blockers[0] if blockers else folder / path
            raise InputError(f"{own} is not bp-lab's to replace; move it, or set name=")


def _clear_away(old: Path, folder: Path) -> None:
    """Finish with the previous report: put it back if it has no successor, or else empty it."""
    if not old.exists():
        return
    if not folder.exists():
        old.rename(folder)
        return
    ours = {Path(path) for path in _written(old) | {MANIFEST}}
    our_folders = {parent for path in ours for parent in path.parents}

    def move_users_files(relative: Path) -> None:
        is_folder = (old / relative).is_dir() and not (old / relative).is_symlink()
        if is_folder and (relative in our_folders or (folder / relative).is_dir()):
            for path in sorted((old / relative).iterdir()):
                move_users_files(relative / path.name)
        elif relative not in ours:
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            (old / relative).rename(folder / relative)

    move_users_files(Path())
    # Under this name all that is left counts as rubbish, even once the manifest has gone.
    shutil.rmtree(old.rename(old.with_suffix(".new")))
