"""Weka's ARFF format, dense or sparse.

liac-arff and scipy.io.arff both refuse a comment after a row and values separated by spaces, and
keep the backslashes in a name. So this module splits a line into tokens as Weka does.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bp.data.reader.grid import Document, Row, pack
from bp.data.table import Note
from bp.errors import InputError

# A comment, a quoted value, a brace, a bare value, or a quote that is never closed.
TOKEN = re.compile(r"""%.*|'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"|[{}]|[^\s,{}%'"]+|['"]""")
ESCAPE = re.compile(r"\\(.)")
ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
OPEN_TYPES = ("numeric", "real", "integer", "string", "date")


@dataclass(frozen=True)
class Attribute:
    """`values` are those of a nominal attribute. `default` is what a sparse row leaves out."""

    name: str
    values: frozenset[str] = frozenset()
    default: str = "0"


def is_arff(sample: Iterable[str]) -> bool:
    return any(line.lstrip().lower().startswith(("@relation", "@attribute")) for line in sample)


def parse(lines: Iterable[str], encoding: str) -> Document:
    statements = _statements(lines)
    attributes: list[Attribute] = []
    for number, (keyword, *tokens) in statements:
        if keyword.lower() == "@data":
            break
        if keyword.lower() == "@attribute":
            attributes.append(_attribute(number, tokens))
    else:
        raise InputError("the ARFF file has no @data line")
    notes = [Note("named_format", {"encoding": encoding, "format": "ARFF"})]
    weighted: list[int] = []

    def rows() -> Iterator[Row]:
        yield number, [attribute.name for attribute in attributes]
        for line, tokens in statements:
            if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
                weighted.append(line)
                del tokens[-3:]
            yield line, _cells(line, tokens, attributes)

    grid = pack(rows())
    if weighted:
        notes.append(Note("weights_ignored", {"line": weighted[0]}))
    declared = frozenset(position for position, each in enumerate(attributes) if each.values)
    return Document(grid, tuple(notes), ".", header=True, declared=declared)


def _statements(lines: Iterable[str]) -> Iterator[Row]:
    """The tokens of each line that has any, with their quotes still on."""
    for number, line in enumerate(lines, 1):
        tokens = [token for token in TOKEN.findall(line) if token[0] != "%"]
        if "'" in tokens or '"' in tokens:
            raise InputError(f"line {number}: a quote is never closed")
        if tokens:
            yield number, tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return ESCAPE.sub(lambda found: ESCAPED.get(found[1], found[1]), token[1:-1])


def _attribute(line: int, tokens: list[str]) -> Attribute:
    match tokens:
        case [name, "{", *values, "}"] if values:
            return Attribute(
                _unquoted(name), frozenset(map(_unquoted, values)), _unquoted(values[0])
            )
        case [name, kind, *_] if kind.lower().startswith(OPEN_TYPES):
            return Attribute(_unquoted(name))
    raise InputError(
        f"line {line}: an attribute needs a name and then numeric, string, date or {{values}}; "
        "put a name with spaces in quotes"
    )


def _cells(line: int, tokens: list[str], attributes: list[Attribute]) -> list[str]:
    """A row's cells, with an empty one for a missing value."""
    if tokens[0] == "{":
        given = _sparse_tokens(line, tokens, len(attributes))
    elif len(tokens) == len(attributes):
        given = dict(enumerate(tokens))
    else:
        raise InputError(
            f"line {line} has {len(tokens)} values for {len(attributes)} attributes; "
            "put a value with spaces in quotes, and write ? for a missing one"
        )
    cells = [attribute.default for attribute in attributes]
    for position, token in given.items():
        attribute, value = attributes[position], _unquoted(token)
        if token != "?" and attribute.values and value not in attribute.values:
            raise InputError(f"line {line}: {value!r} is not declared for {attribute.name!r}")
        cells[position] = "" if token == "?" else value
    return cells


def _sparse_tokens(line: int, tokens: list[str], width: int) -> dict[int, str]:
    indices, values = tokens[1:-1:2], tokens[2:-1:2]
    pairs = zip(indices, values, strict=False)
    given = {int(index): value for index, value in pairs if re.fullmatch(r"\d{1,9}", index)}
    if tokens[-1] != "}" or len(given) != len(indices) or max(given, default=0) >= width:
        raise InputError(
            f"line {line}: a sparse row is {{index value, …}}, with indices from 0 to {width - 1}"
        )
    return given
