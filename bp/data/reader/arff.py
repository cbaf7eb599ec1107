"""Weka's ARFF format, as a header row and data rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from bp.data.reader.grid import Row
from bp.errors import InputError

ATTRIBUTE = re.compile(r"""@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))\s*(\S.*)""", re.IGNORECASE)
FIRST_QUOTE = re.compile(r"""['"]""")


def is_arff(sample: Iterable[str]) -> bool:
    return any(line.lstrip().lower().startswith(("@relation", "@attribute")) for line in sample)


def parse(lines: Iterable[str]) -> tuple[Iterator[Row], frozenset[int]]:
    """Return the rows, attribute names first, and the positions of the nominal attributes."""
    statements = (
        (number, text)
        for number, line in enumerate(lines, 1)
        if (text := line.strip()) and not text.startswith("%")
    )
    names: list[str] = []
    nominal: set[int] = set()
    for number, text in statements:
        if text.lower().startswith("@data"):
            rows = (_data_row(*statement) for statement in statements)
            return chain([(number, names)], rows), frozenset(nominal)
        if attribute := ATTRIBUTE.fullmatch(text):
            *spellings, kind = attribute.groups(default="")
            if kind.startswith("{"):
                nominal.add(len(names))
            names.append("".join(spellings))
    raise InputError("the ARFF file has no @data line")


def _data_row(number: int, text: str) -> Row:
    if text.startswith("{"):
        raise InputError(f"line {number}: sparse ARFF is not supported; save it as dense ARFF")
    quote = found[0] if (found := FIRST_QUOTE.search(text)) else "'"
    try:
        cells = next(csv.reader([text], quotechar=quote, escapechar="\\", skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"line {number}: {error}") from None
    return number, cells
