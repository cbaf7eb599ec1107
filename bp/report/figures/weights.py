"""The learned weights: as a diagram where there are few, and else as a grid of colours."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from bp.arrays import Floats
from bp.report.figures.canvas import NARROW, WIDE, chart
from bp.report.figures.view import Drawing, View
from bp.report.palette import INK, NEGATIVE, POSITIVE
from bp.report.shortening import inches, told_apart

# More lines than this between two layers merge into a block of colour.
MAX_LINES = 24
MAX_GRID_ROWS, MAX_GRID_COLUMNS, LABEL_WIDTH = 50, 64, 17


def network(view: View) -> Iterator[Drawing]:
    schema = view.evaluation.schema
    inputs = told_apart(schema.inputs, LABEL_WIDTH)
    for each in view.outcomes():
        if each.example is None or not each.network.is_plain:
            continue
        sizes, weights = (
            each.network.sizes,
            [own.w for own in each.network.split(each.example.parameters)],
        )
        outputs = told_apart(schema.classes or schema.targets, 12) if sizes[-1] > 1 else ["ŷ"]
        if max(w.size for w in weights) <= MAX_LINES:
            yield view.of_entry(
                _diagram(weights, inputs, outputs), each, view.remarks(diagram=True)
            )
        elif (
            sum(sizes) - sizes[-2] * (len(sizes) > 2) <= MAX_GRID_ROWS
            and max(sizes) <= MAX_GRID_COLUMNS
        ):
            axes = _grid(weights, inputs, outputs, view.words("axis.hidden_unit"))
            yield view.of_entry(axes, each, view.remarks(grid=True, grid_outputs=len(weights) > 1))


def _diagram(weights: Sequence[Floats], inputs: Sequence[str], outputs: Sequence[str]) -> Axes:
    sizes = [len(inputs), *(w.shape[1] for w in weights)]
    left, right = (0.2 + inches(names) for names in (inputs, outputs))
    axes = chart(width=NARROW, height=max(1.5, 0.17 * max(sizes)), left=left, right=right)
    heights = [1 - (np.arange(size) + 0.5) / size for size in sizes]
    for layer, w in enumerate(weights):
        ends = [[(layer, a), (layer + 1, b)] for a in heights[layer] for b in heights[layer + 1]]
        widths = 0.15 + 2.6 * abs(w.ravel()) / (abs(w).max() or 1)
        colours = np.where(w.ravel() > 0, POSITIVE, NEGATIVE)
        axes.add_collection(LineCollection(ends, linewidths=widths, colors=colours, alpha=0.7))
    columns = np.repeat(range(len(sizes)), sizes)
    axes.plot(columns, np.concatenate(heights), "o", color=INK, mfc="white", ms=8, clip_on=False)
    for names, x, offset, align in (inputs, 0, -7, "right"), (outputs, len(weights), 7, "left"):
        for name, y in zip(names, heights[x], strict=True):
            axes.annotate(
                name, (x, y), (offset, 0), textcoords="offset points", ha=align, va="center", size=9
            )
    axes.set(xlim=(0, len(weights)), ylim=(0, 1))
    axes.set_axis_off()
    return axes


def _grid(
    weights: Sequence[Floats], inputs: Sequence[str], outputs: Sequence[str], x_label: str
) -> Axes:
    """A block for each layer. The last is turned, so that every column is a hidden unit."""
    blocks, names = list(weights), [inputs]
    names += [
        [f"b{'′' * depth}{n + 1}" for n in range(len(w))] for depth, w in enumerate(weights[1:-1])
    ]
    if hidden := len(weights) > 1:
        blocks[-1], names = blocks[-1].T, [*names, [f"→ {name}" for name in outputs]]
    columns, left = max(w.shape[1] for w in blocks), 0.2 + max(map(inches, names))
    height = 0.17 * (sum(map(len, blocks)) + len(blocks) / 2)
    axes = chart(
        x_label if hidden else "y",
        width=NARROW if columns <= 8 else WIDE,
        height=max(1.0, height),
        left=left,
    )
    top, places = 0.0, list[float]()
    for w in blocks:
        edges, reach = top + np.arange(len(w) + 1), abs(w).max() or 1
        axes.pcolormesh(
            np.arange(w.shape[1] + 1) + 0.5,
            edges,
            w,
            cmap="RdBu",
            vmin=-reach,
            vmax=reach,
            edgecolors="white",
            linewidth=0.4,
        )
        top, places = edges[-1] + 0.5, [*places, *(edges[1:] - 0.5)]
    axes.set_yticks(places, [name for own in names for name in own], size=9)
    ticks = range(1, columns + 1, -(-columns // 16))
    axes.set_xticks(ticks, [str(n) if hidden else outputs[n - 1] for n in ticks], size=8.5)
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    return axes
