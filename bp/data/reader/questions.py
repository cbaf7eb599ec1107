"""The arguments that a question offers, spelled so that they work as typed."""

import re
from collections.abc import Iterable, Sequence

from bp.data.reader.column import Column

RESERVED = ("none", "null")
NAMES_LISTED = 4


def argument(column: Column) -> str:
    """A column's name if it needs no quotes in a shell, and otherwise its number."""
    is_plain = re.fullmatch(r"\w+", column.name) and column.name.lower() not in RESERVED
    return column.name if is_plain else str(column.position + 1)


def listing(key: str, columns: Iterable[Column]) -> str:
    ordered = sorted(set(columns), key=lambda column: column.position)
    return f"{key}=[{','.join(map(argument, ordered))}]"


def quoted(columns: Sequence[Column]) -> str:
    """The columns' names, for a sentence."""
    names = [repr(column.name) for column in columns]
    if len(names) > NAMES_LISTED:
        names[NAMES_LISTED - 1 :] = [f"{len(names) - NAMES_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
