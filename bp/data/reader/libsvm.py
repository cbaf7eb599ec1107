"""The sparse format of LIBSVM and SVMlight: a label, then index:value for each value but 0."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence

from bp.data.reader.grid import Document, Row, check_size, pack
from bp.data.table import Note
from bp.errors import InputError

_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
SAMPLE = re.compile(rf"{_NUMBER}(?:\s+qid:\d+)?(?:\s+\d+:(?:{_NUMBER}|nan))*", re.I | re.ASCII)
INPUT_NAME = re.compile(r"x(\d{1,5})")


def is_libsvm(sample: list[str]) -> bool:
    texts = [text for _, text in _statements(sample)]
    samples = [text for text in texts if SAMPLE.fullmatch(text)]
    return 2 * len(samples) > len(texts) and any(":" in text for text in samples)


def parse(lines: Iterable[str], encoding: str, expected: Sequence[str]) -> Document:
    """The columns are `label`, `qid` if there is one, and `x1`, `x2`, … after their indices."""
    from sklearn.datasets import load_svmlight_file  # slow to import

    statements = list(_statements(lines))
    for number, text in statements:
        if not SAMPLE.fullmatch(text):
            raise InputError(f"line {number} is not LIBSVM's 'label index:value …'; correct it")
    file = io.BytesIO("\n".join(text for _, text in statements).encode())
    try:
        matrix, _, queries = load_svmlight_file(file, zero_based=True, query_id=True)
    except (ValueError, OverflowError) as error:
        raise InputError(f"the LIBSVM file is damaged: {error}") from None
    wanted = [int(found[1]) for found in map(INPUT_NAME.fullmatch, expected) if found]
    first = 0 if 0 in wanted or 0 in matrix.indices else 1
    width = max([matrix.shape[1], *(index + 1 for index in wanted)])
    check_size(len(statements) * width)
    matrix.resize(len(statements), width)
    has_queries = len(queries) == len(statements)

    def rows() -> Iterator[Row]:
        yield 0, ["label", *["qid"] * has_queries, *(f"x{index}" for index in range(first, width))]
        for (number, text), values in zip(statements, matrix.toarray(), strict=True):
            # The label comes from the text, so that the class +1 keeps its name.
            label_and_query = [
                word.removeprefix("qid:") for word in text.split()[: 1 + has_queries]
            ]
            yield number, [*label_and_query, *map(repr, values[first:].tolist())]

    note = Note("named_format", {"encoding": encoding, "format": "LIBSVM"})
    return Document(pack(rows()), (note,), ".", header=True, target=0)


def _statements(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if text := line.partition("#")[0].strip():
            yield number, text
