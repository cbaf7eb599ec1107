"""Whether a row holds column names, and the names it gives."""

import difflib
import unicodedata
from collections import Counter
from collections.abc import Sequence

from bp.data.reader.dates import is_date
from bp.data.reader.parsing import fold, is_missing, is_number
from bp.errors import InputError

# Fewer cells than this may count 0, 1, 2 by chance.
MIN_NUMBERED_COLUMNS = 4


def looks_like_header(row: list[str], below: list[list[str]]) -> bool:
    """Let each cell vote on whether it belongs with the cells below it."""
    votes = Counter(
        _vote(cell, [text for text in column if not is_missing(text)])
        for cell, *column in zip(row, *below, strict=False)
        if not is_missing(cell)
    )
    odd = votes["word above values"] + votes["new category"]
    numbers = [cell for cell in row if is_number(cell)]
    # A data frame made from an array is saved with the names 0, 1, 2, ...
    if len(numbers) > 1 and numbers == [str(n) for n in range(len(numbers))]:
        has_decimals = any("." in cell for other in below for cell in other)
        if odd or has_decimals or len(numbers) >= MIN_NUMBERED_COLUMNS:
            return not votes["known category"]
    if votes["value"] and not votes["word above values"]:
        return False
    return odd >= votes["value"] + votes["known category"]


def _vote(cell: str, column: list[str]) -> str:
    if 2 * sum(map(_is_value, column)) > len(column):
        return "value" if _is_value(cell) else "word above values"
    if not column and _is_value(cell):
        return "value"
    categories = set(map(fold, column))
    if fold(cell) in categories:
        return "known category"
    return "new category" if len(categories) < len(column) else "no opinion"


def _is_value(text: str) -> bool:
    return is_number(text) or is_date(text)


def default_name(position: int) -> str:
    return f"column {position + 1}"


def unique_names(header: Sequence[str]) -> list[str]:
    """Name the blank cells by number, and tell repeats apart as `x`, `x (2)`."""
    names: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for position, cell in enumerate(header):
        name = stem = unicodedata.normalize("NFC", " ".join(cell.split())) or default_name(position)
        while name in names:
            copies[stem] += 1
            name = f"{stem} ({copies[stem] + 1})"
        names[name] = None
    return list(names)


def name_key(name: str) -> str:
    return fold(name).replace(" ", "")


def find_name(wanted: str, names: Sequence[str]) -> int | None:
    """The position of a name: as spelled, or else apart from letter case and spaces."""
    if wanted in names:
        return names.index(wanted)
    keys = [name_key(name) for name in names]
    return keys.index(name_key(wanted)) if name_key(wanted) in keys else None


def find_column(wanted: str, names: Sequence[str], option: str) -> int:
    """The position of the column that the user gave in `option`, by name or by number."""
    position = find_name(wanted, names)
    if position is None:
        position = find_name(wanted, [str(number + 1) for number in range(len(names))])
    if position is None:
        by_key = {name_key(name): name for name in names}
        [nearest] = difflib.get_close_matches(name_key(wanted), by_key, n=1, cutoff=0)
        raise InputError(
            f"{option}= names no column {wanted!r}; the nearest is {by_key[nearest]!r}, "
            f"and numbers run from 1 to {len(names)}"
        )
    return position
