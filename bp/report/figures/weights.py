"""The learned weights."""

import math
from collections.abc import Iterator

import numpy as np
from matplotlib.collections import LineCollection

from bp.report.artifacts import Panel
from bp.report.figures.canvas import NARROW, View, chart, entry_panel, short, text_width
from bp.report.palette import INK, NEGATIVE, POSITIVE

MAX_UNITS, MAX_WEIGHTS, MAX_FILTERS, MAX_LABEL_WIDTH = 32, 700, 16, 17


def network(view: View) -> Iterator[Panel]:
    schema = view.evaluation.schema
    inputs = [_input_label(name) for name in schema.inputs]
    answers = view.class_names() or schema.targets
    for each in view.outcomes():
        sizes = each.network.sizes
        if each.example is None or max(sizes) > MAX_UNITS or each.network.size > MAX_WEIGHTS:
            continue
        outputs = [short(name, 10) for name in answers] if sizes[-1] > 1 else ["ŷ"]
        left, right = (0.15 + 0.075 * max(map(text_width, names)) for names in (inputs, outputs))
        axes = chart(width=NARROW, height=max(1.5, 0.17 * max(sizes)), left=left, right=right)
        heights = [1 - (np.arange(size) + 0.5) / size for size in sizes]
        for layer, matrix in enumerate(each.network.matrices(each.example.parameters)):
            weights = matrix[1:].ravel()
            ends = [
                [(layer, a), (layer + 1, b)] for a in heights[layer] for b in heights[layer + 1]
            ]
            widths = 0.15 + 2.6 * abs(weights) / (abs(weights).max() or 1)
            colours = np.where(weights > 0, POSITIVE, NEGATIVE)
            axes.add_collection(LineCollection(ends, linewidths=widths, colors=colours, alpha=0.7))
        columns = np.repeat(range(len(sizes)), sizes)
        axes.plot(
            columns, np.concatenate(heights), "o", color=INK, mfc="white", ms=8, clip_on=False
        )
        for names, x, ys, side in (
            (inputs, 0, heights[0], -1),
            (outputs, len(sizes) - 1, heights[-1], 1),
        ):
            for name, y in zip(names, ys, strict=True):
                align = "left" if side > 0 else "right"
                axes.annotate(
                    name,
                    (x, y),
                    (7 * side, 0),
                    textcoords="offset points",
                    ha=align,
                    va="center",
                    size=9,
                )
        axes.set(xlim=(0, len(sizes) - 1), ylim=(0, 1))
        axes.set_axis_off()
        yield entry_panel(axes, each)


def _input_label(name: str) -> str:
    """A long name loses its middle, since a column's inputs differ at the end."""
    if text_width(name) <= MAX_LABEL_WIDTH:
        return short(name, MAX_LABEL_WIDTH)
    end = short(name[::-1], MAX_LABEL_WIDTH // 2).removesuffix("…")[::-1]
    return short(name, MAX_LABEL_WIDTH // 2) + end


def filters(view: View) -> Iterator[Panel]:
    """First-layer weights as pictures: whole images, or the windows of local and shared units."""
    for each in view.outcomes():
        if each.example is None or (image := each.source.image) is None:
            continue
        fields = each.network.matrices(each.example.parameters)[0][1:].T
        shape = [each.network.windows[0].side] * 2 if each.network.windows else image
        pictures = fields[:MAX_FILTERS].reshape(-1, *shape)
        across = math.ceil(math.sqrt(len(pictures)))
        blanks = ((0, -len(pictures) % across), (0, 1), (0, 1))
        framed = np.pad(pictures, blanks, constant_values=np.nan)
        sheet = np.vstack([np.hstack(row) for row in framed.reshape(-1, across, *framed.shape[1:])])
        axes, top = chart(width=NARROW, height=2.6, left=0.2, right=0.2), abs(pictures).max() or 1
        axes.imshow(sheet[:-1, :-1], cmap="RdBu", vmin=-top, vmax=top, interpolation="none")
        axes.set_axis_off()
        yield entry_panel(axes, each)
