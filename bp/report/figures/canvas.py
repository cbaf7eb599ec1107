"""What all charts share: size, margins and axes.

Margins are fixed rather than fitted, because the browser draws the text in its own fonts.
"""

import math
from collections.abc import Sequence
from typing import Literal

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from bp.report.numbers import compact
from bp.report.shortening import inches, short

WIDE, NARROW = 4.6, 3.0
# In inches: the room above the axes for a panel's label, and at the bottom for the data set's name.
HEADER, FOOTER, LEGEND_ROW = 0.34, 0.16, 0.21


def chart(
    x_label: str = "",
    y_label: str = "",
    *,
    legend: Sequence[str] = (),
    width: float = WIDE,
    height: float = 2.3,
    left: float = 0.84,
    right: float = 0.22,
    ticks: float = 0.3,
) -> Axes:
    """Axes `height` inches tall, with room below for ticks, a label and this legend."""
    rows = math.ceil(len(legend) / legend_columns(legend, width))
    below = FOOTER + (ticks + 0.2 if x_label else 0.05) + LEGEND_ROW * rows + 0.08 * bool(rows)
    total = below + height + HEADER
    figure = Figure(figsize=(width, total))
    axes = figure.add_axes(
        (left / width, below / total, 1 - (left + right) / width, height / total)
    )
    axes.set_xlabel(short(x_label, int(13 * (width - abs(left - right)))))
    axes.set_ylabel(short(y_label, int(13 * height)))
    axes.xaxis.set_label_coords(0.5, -ticks / height)
    axes.yaxis.set_label_coords(-(left - 0.22) / (width - left - right), 0.5)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(
            MaxNLocator(5 if width - left - right > 3 else 3, steps=[1, 2, 5, 10])
        )
        axis.set_major_formatter(lambda value, _: compact(value))
    return axes


def legend_columns(labels: Sequence[str], width: float) -> int:
    return max(1, min(3, int(width / (0.62 + inches(labels)))))


def logarithmic(axes: Axes, which: Literal["x", "y"], low: float, high: float) -> None:
    axes.set(**{f"{which}scale": "log", f"{which}lim": (low, high)})
    axis = getattr(axes, f"{which}axis")
    axis.set_major_locator(LogLocator(subs=(1,) if high > 50 * low else (1, 2, 5), numticks=8))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(lambda value, _: compact(value))
    axes.grid(True)


def as_percent(axes: Axes, which: Literal["x", "y"]) -> None:
    getattr(axes, f"{which}axis").set_major_formatter(lambda value, _: f"{100 * value:.4g}%")
