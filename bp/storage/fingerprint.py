"""Hashes that name results after what produced them."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec

from bp.home import PACKAGE

LENGTH = 16


def of_values(*values: object) -> str:
    encoded = msgspec.json.encode(values, order="deterministic")
    return hashlib.sha256(encoded).hexdigest()[:LENGTH]


def of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@cache
def of_source(*patterns: str) -> str:
    """A hash of the package's files that match the glob patterns.

    A pattern that matches nothing is an error: edits to a file that was moved would go unnoticed.
    """
    files = set()
    for pattern in patterns:
        if not (found := {path for path in PACKAGE.glob(pattern) if path.is_file()}):
            raise LookupError(f"no source file matches {pattern}")
        files |= found
    return of_values({path.relative_to(PACKAGE).as_posix(): of_file(path) for path in files})
