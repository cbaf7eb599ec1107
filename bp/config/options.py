"""The top-level config keys that are not about training."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from bp.data.sources import TableOptions
from bp.validation import Positive, Switch, expected

Language = Literal["en", "zh"]
FigureName = Literal[
    "curves",
    "solved",
    "updates",
    "eta",
    "validation",
    "sweep",
    "race",
    "boundaries",
    "fit",
    "contributions",
    "filters",
    "held_out",
    "importance",
    "calibration",
    "confusion",
    "residuals",
    "network",
    "outputs",
]

MAX_NAME_LENGTH = 60
# What no folder name may hold on some system, and leading or trailing dots and spaces.
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


class Options(TableOptions, frozen=True, kw_only=True):
    name: str | None
    language: Language
    question: Annotated[str | dict[Language, str] | None, expected("text, or a text for en and zh")]
    figures: Annotated[
        tuple[FigureName, ...], expected("a list of figures that docs/configuration.md names")
    ]
    race: Switch
    race_etas: Annotated[
        tuple[Positive, ...], Meta(min_length=2, max_length=32), expected("2 to 32 numbers above 0")
    ]
    sweep: Annotated[
        dict[str, Annotated[list[Any], Meta(min_length=1)]],
        expected("a list of values for each key"),
    ]
    table: str | None
    variants: dict[str, dict[str, Any]]
    datasets: dict[str, dict[str, Any]]


def as_folder_name(text: str) -> str:
    """`text` changed as little as makes it the name of one visible file or folder."""
    return _WINDOWS_DEVICE.sub(r"\1_", _UNSAFE.sub("_", text[:MAX_NAME_LENGTH])) or "_"


def table_name(file: str) -> str:
    return as_folder_name(Path(file).stem)
