"""From a file to a grid of text cells. The content decides the format, not the extension."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import chardet

from bp.data.reader import archive, arff, delimited, foreign, libsvm, workbook
from bp.data.reader.grid import Document, pack
from bp.data.table import Note, ReadOptions
from bp.errors import InputError

SAMPLE_LINES = 1000
# Who separates cells with one of these marks writes decimals with the other.
USUAL_DECIMAL_MARKS = {"comma": ".", "semicolon": ","}


def load(path: Path, options: ReadOptions, expected: Sequence[str] = ()) -> Document:
    """`expected` names a model's inputs, since a sparse format omits a column of zeros."""
    content = archive.read_unpacked(path)
    foreign.refuse_binary(content)
    if workbook.is_workbook(content):
        document = workbook.parse(content, options.sheet)
    elif options.sheet is not None:
        raise workbook.NoSuchSheet("sheet= is for workbooks, and this file is not one")
    else:
        document = _decode(content, options, expected)
    if not options.transpose:
        return document
    if document.header:
        raise InputError("this format has a sample in each row, so leave out transpose=")
    return replace(document, grid=document.grid.transposed())


def _decode(content: bytes, options: ReadOptions, expected: Sequence[str]) -> Document:
    given = options.encoding
    encoding = (
        given
        or chardet.detect(
            content, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=len(content) + 1
        )["encoding"]
    )
    if encoding is None:
        raise InputError("this is a binary file of an unknown kind; export the table as CSV")
    try:
        stream = io.TextIOWrapper(io.BytesIO(content), encoding)
    except (LookupError, ValueError):
        raise InputError(f"encoding={given} is not known; try utf-8, gbk or cp1252") from None
    try:
        document = _parse_text(stream, encoding, expected, pixels=bool(options.image))
    except UnicodeError:
        raise InputError(
            f"the text is not valid {encoding}; name its encoding with encoding=, or save as UTF-8"
        ) from None
    if given or encoding.lower().startswith(("utf", "ascii")):
        return document
    guess = Note("guessed_encoding", {"encoding": encoding})
    return replace(document, notes=(*document.notes, guess))


def _parse_text(
    stream: Iterable[str], encoding: str, expected: Sequence[str], *, pixels: bool
) -> Document:
    lines = (line.replace("\0", "").lstrip("\ufeff") for line in stream)
    sample = list(islice(lines, SAMPLE_LINES))
    if arff.is_arff(sample):
        return arff.parse(chain(sample, lines), encoding)
    if libsvm.is_libsvm(sample):
        return libsvm.parse(chain(sample, lines), encoding, expected)
    foreign.refuse_text(sample)
    separator = delimited.find_separator(sample)
    return Document(
        pack(delimited.split(chain(sample, lines), separator), pixels=pixels),
        (Note("text_format", {"encoding": encoding, "separator": separator}),),
        USUAL_DECIMAL_MARKS.get(separator),
    )
