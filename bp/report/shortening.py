"""Fitting users' text into a figure. Widths count Latin letters, and a Chinese character is two."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Sequence


def text_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def inches(texts: Sequence[str]) -> float:
    """About how much room the widest of the texts needs."""
    return 0.078 * max(map(text_width, texts), default=0)


def short(text: str, width: int) -> str:
    """On one line of at most `width`."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[: width + 1])
    if text_width(text) <= width:
        return text
    while text_width(text) >= width:
        text = text[:-1]
    return text + "…"


def told_apart(texts: Sequence[str], width: int) -> list[str]:
    """As `short`, but different texts stay different: those that start alike lose the middle."""
    alike = defaultdict(list)
    for text in dict.fromkeys(texts):
        alike[short(text, width)].append(text)
    cuts = {}
    for cut, group in alike.items():
        common = os.path.commonprefix(group)  # noqa: RUF071  (these are no paths)
        head = short(common + "…" * width, width // 2).rstrip("…") + "…"
        for text in group:
            rest = short(text[len(common) :], width - text_width(head))
            cuts[text] = head + rest if len(group) > 1 else cut
    if len(set(cuts.values())) < len(cuts):
        cuts = {text: f"{number}. {cut}" for number, (text, cut) in enumerate(cuts.items(), 1)}
    return [cuts[text] for text in texts]
