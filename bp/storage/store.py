"""Results on disk. Each is a zip file, written whole or not at all, so damage always shows."""

import os
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from bp.errors import InputError

RESULTS = Path("results")
MEMBER = "result.msgpack"
Stored = TypeVar("Stored")


def save(path: str | Path, value: object) -> None:
    """Store a struct of plain values and arrays."""
    target = Path(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    # The name is this process's own, because a killed run's jobs may still be writing.
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        with zipfile.ZipFile(partial, "w") as archive:
            archive.writestr(zipfile.ZipInfo(MEMBER), msgspec.msgpack.encode(value, enc_hook=_pack))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def load(path: str | Path, kind: type[Stored]) -> Stored:
    try:
        with zipfile.ZipFile(path) as archive:
            return msgspec.msgpack.decode(archive.read(MEMBER), type=kind, dec_hook=_unpack)
    except (zipfile.BadZipFile, msgspec.DecodeError, KeyError, EOFError) as error:
        Path(path).unlink()
        raise InputError(f"{path} was damaged ({error}) and is now removed; run again") from None


def load_all(paths: Iterable[str], kind: type[Stored]) -> dict[str, Stored]:
    """By path, spelled as in the plan."""
    return {Path(path).as_posix(): load(path, kind) for path in paths}


def discard_if_truncated(path: str | Path) -> bool:
    truncated = Path(path).is_file() and not zipfile.is_zipfile(path)
    if truncated:
        Path(path).unlink()
    return truncated


def _pack(array: Any) -> Any:
    if array.ndim == 0:
        return array.item()
    return {"dtype": array.dtype.str, "shape": array.shape, "bytes": array.tobytes()}


def _unpack(kind: type, packed: Mapping[str, Any]) -> Any:
    import numpy as np  # publishing a report loads no arrays, and should not wait for NumPy

    return np.frombuffer(packed["bytes"], packed["dtype"]).reshape(packed["shape"])
