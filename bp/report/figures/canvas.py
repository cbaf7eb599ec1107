"""What all figures share: size, style, axes and byte-stable SVG.

Margins are fixed rather than fitted, because the browser draws the text in its own fonts.
"""

import io
import math
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, Literal

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullLocator

from bp.report.artifacts import Panel
from bp.report.messages import Translator
from bp.report.palette import INK, Style
from bp.study.evaluate.estimates import Evaluation, Outcome
from bp.study.evaluate.thinning import subsample
from bp.study.plan.jobs import Entry

WIDE, NARROW = 4.6, 3.0
MAX_POINTS_DRAWN = 6
LEGEND_ROW = 0.21
FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "bp-lab",
    "text.parse_math": False,
    "font.family": "DejaVu Sans",
    "font.size": 10,
    "text.color": INK,
    "axes.edgecolor": "#888888",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.handlelength": 2.8,
    "legend.labelspacing": 0.35,
    "legend.columnspacing": 1.2,
    "lines.linewidth": 1.9,
    "lines.markersize": 5.5,
}


@dataclass(frozen=True)
class View:
    evaluation: Evaluation
    translate: Translator
    styles: dict[str, Style]

    def line(self, outcome: Outcome, marked: bool = False, **changes: Any) -> dict[str, Any]:
        colour, dashes, marker = self.styles[outcome.entry.variant]
        style: dict[str, Any] = {"color": colour, "linestyle": (0, dashes) if dashes else "-"}
        return (
            style | {"label": outcome.entry.variant, "marker": marker if marked else None} | changes
        )

    def class_names(self) -> list[str]:
        """Without a long common start, or Iris-setosa and Iris-virginica would be cut alike."""
        names = list(self.evaluation.schema.classes)
        stems = {re.sub(r"[^-_ ]*$", "", name) for name in names}
        if len(stems) > 1 or all(text_width(name) < 8 for name in names):
            return names
        return [name.removeprefix(*stems) or name for name in names]

    def outcomes(self) -> list[Outcome]:
        """Those that get a panel each."""
        return [self.evaluation.outcomes[label] for label in self.evaluation.featured]

    def points(self, most: int = MAX_POINTS_DRAWN) -> list[tuple[str, list[Outcome]]]:
        """The sweep's points that get a panel each, with their setting and outcomes."""
        return self.grouped(lambda entry: entry.describe(entry.point), most)

    def grouped(self, title: Callable[[Entry], str], most: int) -> list[tuple[str, list[Outcome]]]:
        """Outcomes by their panel's title, for up to `most` panels. The winners' are among them."""
        evaluation, groups = self.evaluation, dict[str, list[Outcome]]()
        for entry in evaluation.plan.entries:
            groups.setdefault(title(entry), []).append(evaluation.outcomes[entry.label])
        winning = [title(evaluation.outcomes[label].entry) for label in evaluation.winners]
        return [(each, groups[each]) for each in subsample(list(groups), most, winning)]


@contextmanager
def drawing() -> Iterator[None]:
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def text_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def short(text: str, width: int) -> str:
    """Users' text on one line of about `width` Latin letters at most."""
    text = "".join(letter if letter.isprintable() else " " for letter in text[: width + 1])
    if text_width(text) <= width:
        return text
    while text_width(text) >= width:
        text = text[:-1]
    return text + "…"


def chart(
    x_label: str = "",
    y_label: str = "",
    *,
    legend: Sequence[str] = (),
    width: float = WIDE,
    height: float = 2.3,
    left: float = 0.84,
    right: float = 0.22,
) -> Axes:
    """Axes `height` inches tall, above room for a legend of these labels."""
    rows = math.ceil(len(legend) / _legend_columns(legend, width))
    below = (0.55 if x_label else 0.1) + LEGEND_ROW * rows + 0.08 * bool(rows)
    total = below + height + 0.34
    figure = Figure(figsize=(width, total))
    axes = figure.add_axes(
        (left / width, below / total, 1 - (left + right) / width, height / total)
    )
    axes.set_xlabel(short(x_label, int(11 * (width - left - right))))
    axes.set_ylabel(short(y_label, int(13 * height)))
    axes.xaxis.set_label_coords(0.5, -0.3 / height)
    axes.yaxis.set_label_coords(-(left - 0.22) / (width - left - right), 0.5)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(5 if width == WIDE else 3, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(_tick))
    return axes


def _legend_columns(labels: Sequence[str], width: float) -> int:
    longest = max(map(text_width, labels), default=0)
    return max(1, min(3, int(width / (0.65 + 0.078 * longest))))


def _tick(value: float, _: int | None = None) -> str:
    for size, suffix in (1e9, "G"), (1e6, "M"), (1e4, "k"):
        if size <= abs(value) < 1e12:
            return f"{value / (1e3 if suffix == 'k' else size):.4g}{suffix}".replace("-", "−")
    text = f"{value:.4g}"
    if 0 < abs(value) < 0.001:
        text = np.format_float_scientific(value, precision=2, trim="-", exp_digits=1)
    return text.replace("-", "−")


def logarithmic(axes: Axes, which: Literal["x", "y"], low: float, high: float) -> None:
    axes.set(**{f"{which}scale": "log", f"{which}lim": (low, high)})
    axis = getattr(axes, f"{which}axis")
    axis.set_major_locator(LogLocator(subs=(1,) if high > 50 * low else (1, 2, 5), numticks=8))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(FuncFormatter(_tick))
    axes.grid(True)


def as_percent(axes: Axes, which: Literal["x", "y"]) -> None:
    getattr(axes, f"{which}axis").set_major_formatter(lambda value, _: f"{100 * value:.4g}%")


def entry_panel(axes: Axes, outcome: Outcome) -> Panel:
    return panel(axes, outcome.label, [outcome])


def panel(axes: Axes, title: str, shown: Sequence[Outcome]) -> Panel:
    """Finish a chart with its title and a legend of whatever was given a label."""
    figure = axes.get_figure(root=True)
    assert figure
    width = figure.get_figwidth()
    figure.suptitle(
        short(title, int(10.5 * width)),
        y=1 - 0.08 / figure.get_figheight(),
        size=10.5,
        weight="bold",
    )
    handles, labels = axes.get_legend_handles_labels()
    if handles:
        columns = _legend_columns(labels, width)
        shortened = [short(label, int(9 * width)) for label in labels]
        figure.legend(handles, shortened, loc="lower center", ncols=columns, borderaxespad=0.1)
    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    text = svg.getvalue().replace("'DejaVu Sans'", FONTS)
    return Panel(title, text, width == WIDE, [each.label for each in shown])
