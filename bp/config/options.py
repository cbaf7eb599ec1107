"""The top-level config keys that are not about training."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from bp.data.sources import TableOptions
from bp.languages import Language, Text
from bp.validation import Positive, Switch, expected

FigureName = Literal[
    "speed",
    "success",
    "curves",
    "solved",
    "updates",
    "operations",
    "restarts",
    "final_errors",
    "surface",
    "eta",
    "validation",
    "sweep",
    "race",
    "boundaries",
    "fit",
    "contributions",
    "hidden_space",
    "hidden_code",
    "samples",
    "filters",
    "held_out",
    "importance",
    "calibration",
    "confusion",
    "residuals",
    "network",
    "outputs",
]
FigureFormat = Literal["svg", "png", "pdf"]
Topic = Literal[
    "solved",
    "speed",
    "speed_as_set",
    "updates",
    "held_out",
    "setting",
    "restarts",
    "minima",
    "overtraining",
    "contributions",
    "separation",
    "code",
]

MAX_NAME_LENGTH = 60
# What no folder name may hold on some system, and leading or trailing dots and spaces.
_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)")


class Comparison(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One of the comparisons that answer a study's question. An empty list means all."""

    by: Topic
    of: tuple[str, ...] = ()
    against: str | None = None
    datasets: tuple[str, ...] = ()
    #: The figure that shows it, if not the topic's usual one.
    figure: FigureName | None = None


class Options(TableOptions, frozen=True, kw_only=True):
    name: str | None
    language: Language
    question: Text
    comparisons: tuple[Comparison, ...]
    playground: Switch
    figure_formats: Annotated[tuple[FigureFormat, ...], expected("a list of svg, png and pdf")]
    figures: Annotated[
        tuple[FigureName, ...], expected("a list of figures that docs/report.md names")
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
