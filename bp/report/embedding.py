"""Files inside the page, so that it works when it is sent alone."""

import base64
import gzip
from typing import NamedTuple

MAX_PLAIN_BYTES, MAX_PACKED_BYTES = 50_000, 1_000_000


class Download(NamedTuple):
    """`url` is None for a file too large to embed. The page's script unpacks a `packed` one."""

    url: str | None
    packed: bool


def data_url(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def packed_url(content: bytes) -> str:
    return data_url(gzip.compress(content, 6, mtime=0), "application/gzip")


def download(content: bytes) -> Download:
    if len(content) <= MAX_PLAIN_BYTES:
        return Download(data_url(content, "text/plain;charset=utf-8"), packed=False)
    url = packed_url(content)
    return Download(url if len(url) <= MAX_PACKED_BYTES else None, packed=True)
