"""Which column to predict, when the user has not said."""

import re
from itertools import takewhile

from bp.data.reader.column import Column
from bp.data.reader.label_first import leading_target
from bp.data.reader.labels import CLASS_NAME, named_classes
from bp.data.reader.questions import argument, listing, quoted
from bp.data.reader.screening import counts_in_order, evident_reason, leading_reason
from bp.data.reader.selection import Selection
from bp.data.reader.subjects import MIN_SUBJECTS, SUBJECT_NAME
from bp.errors import InputError

MIN_COUNTED_ROWS = 10
TARGET_NAME = re.compile(rf"{CLASS_NAME.pattern}|target|diagnosis|outcome|survived|目标")
# Common enough among the inputs that they vouch only for a first or last column.
OUTPUT_NAME = re.compile(
    rf"\b({TARGET_NAME.pattern}|y|output|response|result|price|quality|score|结果|价格)\b"
)
# How the names of several outputs start, as in y1, y2 or target_a, target_b.
OUTPUT_STEM = re.compile(r"(y|out|output|target|label|class|response|输出|目标)(?:\d+$| \w)")


def default_target(columns: list[Column], selection: Selection, *, header: bool) -> Column:
    """The last column, unless the file gives a reason to doubt it."""
    spoken_for = selection.ignore | {selection.group, selection.time}
    candidates = [column for column in columns if column not in spoken_for]
    if not candidates:
        raise InputError("ignore= leaves no column for target=")
    *others, last = candidates
    _ask_about_several(others, last, selection)
    if OUTPUT_NAME.search(last.words):
        return last
    others = [
        column
        for column in others
        if not (evident_reason(column) or leading_reason(column, header=header, regression=False))
    ]
    if not others:
        return last
    flaw = _flaw(last, others)
    likely = next((column for column in others if TARGET_NAME.fullmatch(column.words)), None)
    if likely is None and OUTPUT_NAME.fullmatch(others[0].words):
        likely = others[0]
    likely = likely or leading_target(
        others if flaw else [*others, last], last_is_flawed=bool(flaw)
    )
    doubt = f"the last column, {last.name!r}, {flaw or 'may not be the one to predict'}"
    if likely:
        instead = "or name another" if flaw else f"or target={argument(last)} for the last"
        raise InputError(
            f"{doubt}; the likely target is {likely.name!r}, "
            f"so say target={argument(likely)} for that, {instead}"
        )
    if flaw:
        raise InputError(
            f"{doubt}; name the column to predict with target= and its name, "
            f"or its number from 1 to {len(columns)}"
        )
    return last


def _ask_about_several(others: list[Column], last: Column, selection: Selection) -> None:
    stem = OUTPUT_STEM.match(last.words)

    def is_sibling(column: Column) -> bool:
        own = OUTPUT_STEM.match(column.words)
        return bool(stem and own and own[1] == stem[1]) and column not in selection.keep

    siblings = list(takewhile(is_sibling, reversed(others)))[::-1]
    if siblings and len(siblings) < len(others):
        outputs = [*siblings, last]
        together = f"{listing('target', outputs)} to predict them all, or "
        raise InputError(
            f"{quoted(outputs)} are named like targets; say "
            f"{together * all(column.is_numeric for column in outputs)}"
            f"target={argument(last)} {selection.ignoring(*siblings)} to predict only the last"
        )


def _flaw(last: Column, others: list[Column]) -> str | None:
    """Why the last column cannot be the target."""
    if reason := evident_reason(last):
        return f"is not usable ({reason.replace('_', ' ')})"
    if last.level_count == 1 and len(named_classes(last)) < 2:
        merged = " (labels that differ only in letter case count as one)"
        return "has only one class" + merged * bool(last.merged_spellings())
    if SUBJECT_NAME.fullmatch(last.words) and last.level_count >= MIN_SUBJECTS:
        return "seems to name subjects"
    if len(others) > 1 and len(last.rows) >= MIN_COUNTED_ROWS and counts_in_order(last):
        return "counts the rows"
    return None
