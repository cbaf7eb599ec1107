"""One column of a table, read as numbers or as categories."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bp.data.reader import parsing
from bp.data.reader.grid import Grid
from bp.data.table import Note
from bp.errors import InputError

SAMPLE_CELLS = 200
FEW_VALUES = 10
WILD_DISTANCE = 10
LONGEST_QUOTE = 40


class _Parsed(NamedTuple):
    values: NDArray[np.float64]
    #: The rows whose cell is no number.
    words: list[int]
    #: Whether any cell may hold a point or a comma.
    has_marks: bool


@dataclass(frozen=True, eq=False)
class Column:
    """A view of the grid. `heading` is the header's cell, and `decimal_mark` is the file's."""

    name: str
    heading: str
    position: int
    grid: Grid
    rows: NDArray[np.int64]
    decimal_mark: str | None
    #: Whether the file declares the categories, so that only an empty cell is missing.
    declared: bool

    @property
    def named(self) -> bool:
        return bool(self.heading)

    @cached_property
    def words(self) -> str:
        """The heading as plain words: `PassengerId` and `passenger_id` are `passenger id`."""
        return parsing.fold(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", self.heading))

    def texts(self) -> list[str]:
        return self.grid.column(self.position, self.rows)

    def line(self, index: int) -> int:
        return int(self.grid.lines[self.rows[index]])

    def cite(self, index: int) -> str:
        """Name a cell, to open an error message."""
        text = self.texts()[index][:LONGEST_QUOTE]
        return f"line {self.line(index)}: {text!r} in column {self.name!r}"

    def note(self, kind: str, index: int, **more: int) -> Note:
        """A note about a cell."""
        text = self.texts()[index][:LONGEST_QUOTE]
        return Note(kind, {"column": self.name, "line": self.line(index), "value": text, **more})

    @cached_property
    def _own_decimal_mark(self) -> str | None:
        sample = self.grid.column(self.position, self.rows[:SAMPLE_CELLS])
        return parsing.find_decimal_mark(set(parsing.without_unit(sample)))

    @cached_property
    def _typed(self) -> NDArray[np.bool_]:
        """The rows whose cell a workbook stores as a number."""
        if self.grid.typed is None:
            return np.zeros(len(self.rows), np.bool_)
        return self.grid.typed[self.grid.starts[self.rows] + self.position]

    @cached_property
    def _parsed(self) -> _Parsed:
        texts = parsing.without_unit(self.texts())
        mark = self._own_decimal_mark or self.decimal_mark or "."
        values, words = parsing.parse_numbers(texts, mark)
        values[self._typed] = [float(texts[index]) for index in np.flatnonzero(self._typed)]
        joined = "".join(texts)
        return _Parsed(
            values, words, has_marks=not joined.isascii() or "," in joined or "." in joined
        )

    @property
    def values(self) -> NDArray[np.float64]:
        """A value per row, unchecked: NaN for a word as for a missing value."""
        return self._parsed.values

    @property
    def present(self) -> NDArray[np.float64]:
        return self.values[np.isfinite(self.values)]

    @cached_property
    def level_count(self) -> int:
        """How many different numbers or categories there are."""
        return len(np.unique(self.present) if self.is_numeric else self.categories)

    @cached_property
    def as_numbers(self) -> NDArray[np.float64]:
        """Each row's number or category index, or NaN. Unlike `numbers`, it refuses nothing."""
        if self.is_numeric:
            return np.where(np.isfinite(self.values), self.values, np.nan)
        return self.codes(self.categories)

    @property
    def has_unit(self) -> bool:
        texts = self.texts()
        return parsing.without_unit(texts) != texts

    @cached_property
    def is_whole(self) -> bool:
        return bool(np.all(self.present == np.round(self.present)))

    @cached_property
    def is_numeric(self) -> bool:
        """Whether the column is meant as numbers, so that any word in it is a mistake."""
        if self.declared:
            return False
        words = self._parsed.words
        if not words:
            return len(self.present) > 0
        if len(words) > len(self.present):
            return False
        texts = self.texts()
        word_counts = Counter(texts[index] for index in words)
        levels = len(np.unique(self.present))
        # 2, 3, 4 and "5more" are levels; 113803 and "PC 17599" are codes.
        are_levels = levels <= min(FEW_VALUES, len(self.present) / 2)
        are_levels &= min(word_counts.values()) > 1
        are_codes = len(word_counts) > FEW_VALUES
        return not (self.is_whole and (are_levels or are_codes))

    def numbers(self, advice: str = "") -> NDArray[np.float64]:
        """A value per row, NaN where missing. `advice` ends the error about a word."""
        values, words, has_marks = self._parsed
        if words:
            advice += ", or say header=true" if words[0] == 0 and not self.named else ""
            raise InputError(f"{self.cite(words[0])} is not a number; correct it{advice}")
        if (infinite := np.isinf(values)).any():
            cell = self.cite(int(infinite.argmax()))
            raise InputError(f"{cell} is infinite; correct it or leave the cell empty")
        if not has_marks:
            return values
        if self._own_decimal_mark is None and self.decimal_mark is None:
            self._refuse_ambiguous(",", "comma", "write the numbers without commas")
        # Text in a workbook was typed or pasted, so other columns do not show what it means.
        elif self._own_decimal_mark is None and self.grid.typed is not None:
            mark, name = (".", "point") if self.decimal_mark == "," else (",", "comma")
            self._refuse_ambiguous(mark, name, "store the cells as numbers")
        return values

    def _refuse_ambiguous(self, mark: str, name: str, advice: str) -> None:
        for index, text in enumerate(parsing.without_unit(self.texts())):
            if parsing.is_ambiguous(text, mark) and not self._typed[index]:
                raise InputError(
                    f"{self.cite(index)} may have a decimal or a thousands {name}; {advice}"
                )

    def key(self, text: str) -> tuple[bool, float | str, str]:
        """Cells with the same key are one category."""
        key = parsing.category_key(text)
        return (*key[:2], text) if self.declared else key

    @cached_property
    def _distinct(self) -> tuple[list[str], NDArray[np.int64]]:
        """The different texts, and each row's index among them."""
        texts = self.texts()
        indices = {text: index for index, text in enumerate(dict.fromkeys(texts))}
        return list(indices), np.fromiter(map(indices.__getitem__, texts), np.int64)

    @cached_property
    def spellings(self) -> dict[str, int]:
        """Rows per category, in sorted order and by its commonest spelling, missing ones too."""
        texts, indices = self._distinct
        groups: dict[tuple[bool, float | str, str], dict[str, int]] = defaultdict(dict)
        for text, count in zip(texts, np.bincount(indices).tolist(), strict=True):
            spelling = text if self.declared else unicodedata.normalize("NFC", text)
            group = groups[self.key(text)]
            group[spelling] = group.get(spelling, 0) + count
        ordered = (groups[key] for key in sorted(groups))
        return {max(sorted(own), key=own.__getitem__): sum(own.values()) for own in ordered}

    @cached_property
    def categories(self) -> dict[str, int]:
        """Rows per category. Beside "+", "-" is a category and not a missing value."""
        if self.declared:
            return {text: n for text, n in self.spellings.items() if text}
        folded = list(map(parsing.fold, self.spellings))
        signs = {"-"} if "+" in folded else set()
        codes = {"na"} if any(map(parsing.REGION_CODE.fullmatch, self.spellings)) else set()
        missing = parsing.MISSING - signs - codes
        pairs = zip(self.spellings.items(), folded, strict=True)
        return dict(spelling for spelling, plain in pairs if plain not in missing)

    def merged_spellings(self) -> list[Note]:
        """Point out the first cell that joins a category which is usually spelled another way."""
        (texts, indices), usual = self._distinct, set(map(self.key, self.categories))
        is_odd = [text not in self.categories and self.key(text) in usual for text in texts]
        rows = np.flatnonzero(np.array(is_odd)[indices])
        return [self.note("merged_spelling", int(rows[0]), count=len(rows))] if len(rows) else []

    def codes(self, categories: Collection[str], *, loosely: bool = False) -> NDArray[np.float64]:
        """Each row's index in `categories`, or NaN.

        `loosely` is for another file's categories: it lets 0.50 stand for 0.5 if there is no 0.50.
        """
        texts, rows = self._distinct
        codes = {text: float(index) for index, text in enumerate(categories)}
        for key in (self.key, parsing.loose_key) if loosely else (self.key,):
            if unknown := set(texts) - codes.keys():
                indices = {key(text): index for index, text in enumerate(categories)}
                codes |= {text: indices[key(text)] for text in unknown if key(text) in indices}
        return np.array([codes.get(text, np.nan) for text in texts], np.float64)[rows]

    def unmatched(self, codes: NDArray[np.float64]) -> NDArray[np.bool_]:
        """The rows that have no code although their cell holds a category."""
        return np.isnan(codes) & ~np.isnan(self.codes(self.categories))

    def wild_values(self) -> list[Note]:
        """Point out the farthest value on each side, if it lies far outside all the rest."""
        ordered = np.sort(self.present)
        trim = 1 + len(ordered) // 50
        core = ordered[trim:-trim]
        if len(np.unique(core)) <= FEW_VALUES // 2:
            return []
        # Python's floats overflow to infinity without a warning.
        low, high = float(core[0]), float(core[-1])
        reach = WILD_DISTANCE * (high - low)
        return [
            self.note("wild_value", int(np.argmax(self.values == extreme)))
            for extreme in (float(ordered[0]), float(ordered[-1]))
            if not low - reach <= extreme <= high + reach
        ]
