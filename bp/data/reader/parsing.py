"""What the text of a cell means: a number, a category or nothing."""

import math
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

MISSING = frozenset(
    {"", "?", "-", "--", "---", "–", "—", "——", ".", "/", "na", "n/a", "n.a.", "nan", "<na>"}
    | {"null", "\\n", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!", "缺失"}
)
# "none" is a fine category, but among numbers it can only mean that there is no value.
MISSING_NUMBER = MISSING | {"none"}

SWAP_MARKS = str.maketrans(",.", ".,")
PLAIN_SIGNS = str.maketrans("−–’", "--'", "$€£¥")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:[,' ]\d{3})+(?:\.\d*)?")
NEVER_IN_A_NUMBER = re.compile(r"\d[-/:]|[b-dghj-mo-su-xz]")
GROUP_MARK = re.compile(r"[,' ]")

WITH_UNIT = re.compile(r"[-+]?[\d.,]+ ?(?P<unit>[^\d\s.,]{1,8})")
# Beside one of these, NA is North America or Namibia and not a missing value.
REGION_CODE = re.compile(r"EU|AS|AF|SA|OC|EMEA|APAC|LATAM|US|UK|GB|DE|FR|CN|JP|ZA")
ZERO_FRACTION = re.compile(r"\.0*$")


def fold(text: str) -> str:
    """Even out letter case, spacing, accent encoding and full-width forms."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def is_missing(text: str) -> bool:
    return fold(text) in MISSING


def is_number(text: str) -> bool:
    number = parse_number(text)
    return number is not None and not math.isnan(number)


def loose_key(text: str) -> float | str:
    """A cell's number, or else its text without letter case, spacing and a final full stop."""
    number = parse_number(text)
    if number is not None and math.isfinite(number):
        return number
    return fold(text).rstrip(".。")


def category_key(text: str) -> tuple[bool, float | str, str]:
    """What the spellings of one category share. The keys sort numbers first, then words.

    A number keeps its digits, so 3.1 and 3.10 are two categories, as are 01 and 1. But 1, +1 and
    1.0 are one, because programs write whole numbers in all three ways.
    """
    key = loose_key(text)
    if isinstance(key, str):
        return True, key, ""
    digits = fold(text).translate(PLAIN_SIGNS).lstrip("+-").replace(",", ".")
    return False, key, ZERO_FRACTION.sub("", digits).removeprefix("0.").removeprefix(".")


def parse_number(text: str, decimal_mark: str = ".") -> float | None:
    """Return NaN for a missing value and None for a word.

    `decimal_mark` only settles spellings such as 1,234 that can be read both ways.
    """
    text = fold(text)
    if text in MISSING_NUMBER:
        return math.nan
    point, comma = _readings(text)
    preferred, other = (comma, point) if decimal_mark == "," else (point, comma)
    return other if preferred is None else preferred


def parse_numbers(texts: list[str], decimal_mark: str) -> tuple[NDArray[np.float64], list[int]]:
    """Return the values, NaN where there is none, and the indices of the cells that are words."""
    joined = "".join(texts)
    # Most columns hold nothing that float() would misread, and it is many times faster.
    if "_" not in joined and not (decimal_mark == "," and "." in joined):
        plain = [text.replace(",", ".") for text in texts] if decimal_mark == "," else texts
        with suppress(ValueError):
            return np.fromiter(map(float, plain), np.float64), []
        with suppress(ValueError):
            return np.array(["nan" if t.lower() in MISSING else t for t in plain], np.float64), []
    numbers = {text: parse_number(text, decimal_mark) for text in set(texts)}
    words = [index for index, text in enumerate(texts) if numbers[text] is None]
    return np.array([numbers[text] for text in texts], np.float64), words


def without_unit(texts: list[str]) -> list[str]:
    """The numbers alone, if every cell is one followed by the same unit, as in 172 cm."""
    first = WITH_UNIT.fullmatch(next((text for text in texts if not is_missing(text)), ""))
    if first is None or is_number(first[0]):
        return texts
    unit = first["unit"]
    bare = {text: text.removesuffix(unit).rstrip() for text in set(texts)}
    if all(is_missing(text) or (text.endswith(unit) and is_number(bare[text])) for text in bare):
        return [text if is_missing(text) else bare[text] for text in texts]
    return texts


def find_decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark shown by most of the cells that can be read only one way, such as 0,5."""
    lead = 0
    for text in texts:
        point, comma = _readings(fold(text))
        lead += (point is not None) - (comma is not None)
    return None if lead == 0 else "." if lead > 0 else ","


def is_ambiguous(text: str, mark: str) -> bool:
    """Whether `mark` may be either a decimal mark or a thousands separator, as in 1,234."""
    return mark in unicodedata.normalize("NFKC", text) and None not in _readings(fold(text))


def _readings(text: str) -> tuple[float | None, float | None]:
    """The number that a folded text spells with a decimal point, and with a decimal comma."""
    if NEVER_IN_A_NUMBER.search(text):  # a shortcut for long columns of dates and codes
        return None, None
    text = text.translate(PLAIN_SIGNS).strip()
    return _with_point(text), _with_point(text.translate(SWAP_MARKS))


def _with_point(text: str) -> float | None:
    digits = text.removesuffix("%").rstrip()
    if GROUPED.fullmatch(digits):
        digits = GROUP_MARK.sub("", digits)
    if "_" in digits:  # float() would read the code 1_2 as twelve
        return None
    try:
        return float(digits) / (100 if text.endswith("%") else 1)
    except ValueError:
        return None
