"""Dates and times of day as people write them."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache

from dateutil import parser

from bp.data.reader.parsing import fold
from bp.data.table import DateOrder

SECONDS_PER_DAY = 86_400
# What a date leaves out is taken from here. It is a leap year, so that 29 February exists.
DEFAULT = datetime(2000, 1, 1, tzinfo=UTC)
# As in POSIX, the year 68 is 2068 and 69 is 1969.
CENTURY_PIVOT = 69
LONGEST_DATE = 60

#: Each month in English, German, French, Spanish, Italian, Portuguese and Dutch.
MONTHS = {
    "jan": "jan(uary?|uari|vier|v|eiro)?|jän(ner)?|ene(ro)?|gen(naio)?",
    "feb": "feb(r|ruary?|ruari|rero|braio)?|f[ée]v(r|rier|ereiro)?",
    "mar": "mar(ch|s|zo|ço)?|märz?|mrz|maart|mrt",
    "apr": "apr(ile?)?|a[vb]r(il)?",
    "may": "ma[yi]o?|mag(gio)?|mei",
    "jun": "jun(e|io?|ho)?|juin|giu(gno)?",
    "jul": "jul(y|io?|ho)?|juil(let)?|lug(lio)?",
    "aug": "aug(ust(us)?)?|ao[ûu]t|ago(sto)?",
    "sep": "sep(t|tember|ti?embre)?|set(tembre|embro)?",
    "oct": "o[ck]t(ober|obre|ubre)?|ott(obre)?|out(ubro)?",
    "nov": "nov(ember|i?embre|embro)?",
    "dec": "de[cz](ember|embro)?|déc(embre)?|dic(i?embre)?",
}
MONTH = re.compile(
    rf"(?<![^\W\d])(?:{'|'.join(f'(?P<{key}>{names})' for key, names in MONTHS.items())})"
    r"(?![^\W\d])\.?"
)
CLOCK = re.compile(
    r"(?:(?<=\d)t)?(?<![\d:])(?P<half>上午|下午)? ?(?P<time>\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?"
    r"(?: ?[ap]\.?m\.?)?)(?: ?(?:z|[a-z]{1,3}t|utc)\b)?(?P<offset> ?[-+]\d\d(?::?\d\d)?)?"
)
#: A time of day without colons, as in 2024-01-31 14h05 or a file name's 20240131_140500.
BARE_CLOCK = re.compile(
    r"(?P<day>.*\d{4}\D\d\d?\D\d\d?\D?|.*\d\D\d\d?\D\d{4}|(?:19|20)\d{6})[t_ ]"
    r"(?P<hour>[01]\d|2[0-3])(?:[-._h]?(?P<minute>[0-5]\d)(?:[-._m]?(?P<second>[0-5]\d))?)?z?"
)
#: Applied in order, these leave one of the forms in DAY.
REWRITES = (
    (r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |\(?(星期|周)[一二三四五六日天]\)?", ""),
    (r"(?<=\d)(st|nd|rd|th)\b|\b(of|de|at) ", ""),
    # A weekday before the date, and a word such as "Uhr" after it, in any language.
    (r"^[^\W\d]+\.?, (?=\d+\D+\d)", ""),
    (r"^(\d.*\D\d{4}) ?[^\W\d]{1,4}\.?$", r"\1"),
    # Beside a year of four digits, any marks or letters may separate the numbers.
    (r"^([12]\d{3})[^\da-z]+(1[0-2]|0?\d)[^\da-z]+([0-3]?\d)\D{0,4}$", r"\1-\2-\3"),
    (r"^([0-3]?\d)[ _]([0-3]?\d)[ _]((?:19|20)\d\d)$", r"\1/\2/\3"),
    (r"^(\d\d)年(\d\d?)月(\d\d?)[日号]$", r"20\1-\2-\3"),
    (r"^(\d{4}) ?[年년] ?(\d\d?) ?[月월]份?$|^(\d{4})m(\d\d?)$", r"\1\3-\2\4"),
    (r"^(\d\d?)月(\d\d?)[日号]$", rf"{DEFAULT.year}-\1-\2"),
    (r"^([01]?\d)[-/]((?:19|20)\d\d)$", r"\2-\1"),
    (r"^q([1-4])[-/ ]?(\d{4})$", r"\2q\1"),
    (r"(?<=\d\.) (?=\d)", ""),
)
_MONTH = f"(?:{'|'.join(MONTHS)})"
THREE_NUMBERS = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(\d\d(?:\d\d)?)")
QUARTER = re.compile(r"(\d{4})[- ]?q([1-4])")
WEEK = re.compile(r"\d{4}-?w\d\d")
MONTH_AND_YEAR = re.compile(rf"({_MONTH})[-/](\d\d)")
DAY = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?\.?|(?:19|20)\d\d[-/](?:0?\d|1[0-2])"
    r"|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|\d\d?\.\d\d?\.\d{4}|\d\d\.\d\d\.\d\d"
    rf"|\d\d?[-/ .]*{_MONTH}(?:[-/ ,]*\d{{2,4}})?|{_MONTH}[-/ ](?:\d\d?[-/, ]+)?\d{{1,4}}"
    rf"|\d{{4}}[-/ ]{_MONTH}(?:[-/ ]\d\d?)?|{QUARTER.pattern}|{WEEK.pattern}"
    r"|\d\d?\.? [^\W\d]{3,12}\.? (?:19|20)\d\d"  # a month in another language
)


def is_date(text: str) -> bool:
    """Whether a cell looks like a date, a time of day, or both."""
    if len(text) > LONGEST_DATE or not any(map(str.isdigit, text)):
        return False
    day, clock = split(text)
    if clock and re.fullmatch(r"\d{8}", day):
        return True
    return DAY.fullmatch(day) is not None if day else bool(clock)


def split(text: str) -> tuple[str, str]:
    """A cell's day and its time of day, in standard spellings. Either may be empty."""
    text = re.sub(r"(\d)[时点時](\d\d)分(?:(\d\d)秒)?", _with_colons, fold(text))
    if bare := BARE_CLOCK.fullmatch(text):
        text = "{day} {hour}:{minute}:{second}".format(**bare.groupdict("00"))
    found = CLOCK.search(text)
    if found is None:
        return _standard_day(text), ""
    half = {"上午": " am", "下午": " pm", None: ""}[found["half"]]
    day = f"{text[: found.start()]} {text[found.end() :]}"
    return _standard_day(day), found["time"] + half + (found["offset"] or "").strip()


def _with_colons(found: re.Match[str]) -> str:
    return ":".join(filter(None, found.groups()))


@lru_cache(maxsize=2**16)
def _standard_day(text: str) -> str:
    text = " ".join(text.split()).strip(", ")
    for pattern, replacement in REWRITES:
        text = re.sub(pattern, replacement, text).strip(", ")
    return MONTH.sub(lambda found: str(found.lastgroup), text)


def to_seconds(texts: Iterable[str], order: DateOrder) -> dict[str, float]:
    """Each text as seconds since 1970, or NaN. A time alone counts from midnight.

    `order` says how to read a date such as 01/02/03.
    """
    days: dict[str, float] = {"": 0.0}
    clocks: dict[str, float] = {"": 0.0}

    def seconds(text: str) -> float:
        if text[4:5] == text[7:8] == "-":
            with suppress(ValueError):  # ISO 8601 is common, and this is many times faster
                return _timestamp(datetime.fromisoformat(text))
        day, clock = split(text)
        if day not in days:
            days[day] = _parse_day(day, order)
        if clock not in clocks:
            clocks[clock] = _parse(clock) - DEFAULT.timestamp()
        return days[day] + clocks[clock] if day or clock else math.nan

    return {text: seconds(text) for text in texts}


def _parse_day(day: str, order: DateOrder) -> float:
    try:
        # dateutil swaps day and month in the cells that do not fit, which would mix two orders.
        if found := THREE_NUMBERS.fullmatch(day):
            part = dict(zip(order, map(int, found.group(1, 3, 4)), strict=True))
            return _timestamp(datetime(_full_year(part["y"]), part["m"], part["d"]))
        if found := QUARTER.fullmatch(day):
            return _timestamp(datetime(int(found[1]), 3 * int(found[2]) - 2, 1))
        if WEEK.fullmatch(day):
            return _parse(date.fromisoformat(day.upper()).isoformat())
    except ValueError:
        return math.nan
    if found := MONTH_AND_YEAR.fullmatch(day):  # Excel's Mar-24
        return _parse(f"{found[1]} {_full_year(int(found[2]))}")
    return _parse(day) if DAY.fullmatch(day) or re.fullmatch(r"\d{8}", day) else math.nan


def _full_year(year: int) -> int:
    return year if year >= 100 else year + (1900 if year >= CENTURY_PIVOT else 2000)


def _parse(text: str) -> float:
    try:
        return _timestamp(parser.parse(text, default=DEFAULT))
    except (ValueError, OverflowError):
        return math.nan


def _timestamp(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
