"""Compiled training loops on disk, so that the jobs of a study compile each loop only once."""

from contextlib import suppress

from bp.compiler import jit
from bp.errors import InputError
from bp.storage import store

FOLDER = store.RESULTS / "compiled"


class _Folder:
    def get(self, key: str) -> bytes | None:
        with suppress(FileNotFoundError, InputError):  # damaged code is simply compiled again
            return store.load(FOLDER / f"{key}.zip", bytes)
        return None

    def __setitem__(self, key: str, code: bytes) -> None:
        store.save(FOLDER / f"{key}.zip", code)


def share_between_jobs() -> None:
    jit.object_cache = _Folder()
