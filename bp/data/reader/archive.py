"""A file's bytes, unpacked if it is compressed."""

import bz2
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import IO

from bp.data.reader import foreign, workbook
from bp.data.table import MAX_FILE_BYTES
from bp.errors import InputError

# A .tar.gz file has two layers.
MAX_LAYERS = 2
NAMES_LISTED = 3
# zipfile raises RuntimeError for a password or an unknown method.
DAMAGE = (
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)


def read_unpacked(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise InputError("this is a folder, not a table")
        _check_size(path.stat().st_size)
        content = path.read_bytes()
    except FileNotFoundError:
        raise InputError("no such file") from None
    except OSError as error:
        raise InputError(f"cannot read the file: {error.strerror}") from None
    try:
        for _ in range(MAX_LAYERS):
            if stream := _open_inner_file(content):
                with stream:
                    content = stream.read(MAX_FILE_BYTES + 1)
                _check_size(len(content))
    except InputError:
        raise
    except DAMAGE:
        raise InputError("the compressed file is damaged, or locked with a password") from None
    return content


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"the file is past the limit of {MAX_FILE_BYTES // 10**6} MB; use a sample of it"
        )


def _open_inner_file(content: bytes) -> IO[bytes] | io.BufferedIOBase | None:
    """The one file inside an archive, or None if `content` is no archive."""
    file = io.BytesIO(content)
    if content.startswith(b"\x1f\x8b"):
        return gzip.open(file)
    if content.startswith(b"BZh") and content.startswith(b"1AY&SY", 4):
        return bz2.open(file)
    if content.startswith(b"\xfd7zXZ\0"):
        return lzma.open(file)
    if content.startswith((b"ustar\0", b"ustar  \0"), 257):
        tar = tarfile.TarFile(fileobj=file)
        return tar.extractfile(_only_file([member.name for member in tar if member.isfile()]))
    if content.startswith(workbook.ZIP_SIGNATURE):
        archive = zipfile.ZipFile(file)
        names = [member.filename for member in archive.infolist() if not member.is_dir()]
        foreign.refuse_zip(names)
        return None if workbook.has_workbook_parts(names) else archive.open(_only_file(names))
    return None


def _only_file(names: list[str]) -> str:
    # macOS adds hidden files to the archives that it makes.
    names = [name for name in names if not PurePosixPath(name).name.startswith(".")]
    if len(names) != 1:
        listed = ", ".join(names[:NAMES_LISTED]) + ", …" * (len(names) > NAMES_LISTED)
        found = f"{len(names)} files ({listed})" if names else "no file"
        raise InputError(f"the archive holds {found}; unpack it and give the one table")
    return names[0]
