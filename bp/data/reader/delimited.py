"""Text with separators: which separator, and the rows it gives."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from statistics import fmean

from bp.data.reader.grid import Row
from bp.data.reader.parsing import is_missing, is_number
from bp.errors import InputError

# In order of preference, where two fit equally well.
SEPARATORS = {
    "tab": "\t",
    "semicolon": ";",
    "comma": ",",
    "full-width comma": ",",
    "bar": "|",
    "space": " ",
}
MARKDOWN_FENCE_OR_RULE = re.compile(r"```\w*\s*$|(?=.*---)[-=+|:\s]+$")
UNSPLIT = re.compile(r"[\t;,，|]|^[\d.]+\s[\d.\s]+$")
ROWS_JUDGED = 20
# Any text fits a single column, so that reading must win by a margin.
SINGLE_COLUMN_WEIGHT = 0.6


def find_separator(sample: list[str]) -> str:
    return max(SEPARATORS, key=lambda separator: _fit(sample, separator))


def split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Yield every row but the blank lines."""
    lines = ("\n" if MARKDOWN_FENCE_OR_RULE.match(line) else line for line in lines)
    if separator == "space":
        # numpy.savetxt starts its header with "# ".
        lines = (" ".join(line.removeprefix("# ").split()) for line in lines)
    elif separator == "full-width comma":
        lines = (line.replace("，", ",") for line in lines)
    delimiter = SEPARATORS[separator]
    row_lines: list[str] = []

    def remembered() -> Iterator[str]:
        # The added blank line comes out as an empty row, unless an open quote swallows it.
        for line in chain(lines, ["\n"]):
            row_lines.append(line)
            yield line

    start, last = 1, (1, [""])
    try:
        for cells in csv.reader(remembered(), delimiter=delimiter, skipinitialspace=True):
            if len(row_lines) > 1 and _swallows_rows(cells, row_lines[1:], delimiter):
                raise InputError(
                    f"line {start}: a quote opens a cell that takes in the rows below it; "
                    "remove the quote, or close it on the same line"
                )
            last = start, cells
            if cells:
                yield last
            start += len(row_lines)
            row_lines.clear()
    except csv.Error:
        raise InputError(f"line {start}: a cell is too long, or a quote is never closed") from None
    if last[1]:
        raise InputError(f"line {last[0]}: a quote is never closed")


def _swallows_rows(cells: list[str], further_lines: list[str], delimiter: str) -> bool:
    """Whether the further lines of a row are rows themselves: as long, with numbers in place.

    Two stray quotes make valid CSV, so the csv module's strict mode does not find them.
    """
    numbers = [position for position, cell in enumerate(cells) if is_number(cell)]
    others = [line.split(delimiter) for line in further_lines if line.strip()]
    alike = sum(
        len(other) >= len(cells)
        and all(is_number(other[position]) or is_missing(other[position]) for position in numbers)
        for other in others
    )
    return alike > 0 and 2 * alike >= len(others)


def _fit(sample: list[str], separator: str) -> float:
    """Count the rows of the commonest length, discounted for cells that look unsplit."""
    rows = []
    with suppress(InputError):  # the sample may end inside a quoted cell
        for _, cells in split(sample, separator):
            if any(cells):
                rows.append(cells)
    if not rows:
        return 0
    size, count = max(Counter(map(len, rows)).items(), key=lambda item: item[::-1])
    judged = [row for row in rows if len(row) == size][:ROWS_JUDGED]
    clean = fmean(is_number(cell) or not UNSPLIT.search(cell) for row in judged for cell in row)
    return count * clean * (SINGLE_COLUMN_WEIGHT if size == 1 else 1)
