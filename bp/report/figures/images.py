"""Pictures of an image data set: some of its rows, and what the first layer looks for in them."""

import math
from collections.abc import Iterator

import numpy as np

from bp.arrays import Floats
from bp.report.figures.canvas import NARROW, WIDE, chart
from bp.report.figures.view import Drawing, View

MAX_FILTERS, SAMPLE_LINES, SAMPLE_COLUMNS = 16, 4, 10


def samples(view: View) -> Iterator[Drawing]:
    """A column for each of the first few classes."""
    table, outcomes = view.evaluation.table, list(view.evaluation.outcomes.values())
    if (image := table.info.schema.image) is None:
        return
    rows = outcomes[0].train_rows
    if classes := min(SAMPLE_COLUMNS, len(table.info.schema.classes)):
        columns = [own for k in range(classes) if len(own := rows[table.labels[rows, 0] == k])]
        lines = min(SAMPLE_LINES, *map(len, columns))
        rows = np.column_stack([own[:lines] for own in columns])
    else:
        rows = rows[None, :SAMPLE_COLUMNS]
    sheet = _sheet(table.values[rows.ravel()].reshape(-1, *image), rows.shape[1])
    axes = chart(height=min(3.0, (WIDE - 0.2) * len(sheet) / sheet.shape[1]), left=0.1, right=0.1)
    axes.imshow(sheet, cmap="gray", interpolation="none")
    axes.set_axis_off()
    yield Drawing(axes, outcomes, remarks=view.remarks(class_columns=classes))


def filters(view: View) -> Iterator[Drawing]:
    """First-layer weights: whole images, or the windows of local and shared units."""
    for each in view.outcomes():
        if each.example is None or (image := each.source.image) is None:
            continue
        windows = each.network.windows[:1]
        fields = each.network.split(each.example.parameters)[0].w.T
        pictures = fields[:MAX_FILTERS].reshape(-1, *([windows[0].side] * 2 if windows else image))
        axes, top = chart(width=NARROW, height=2.6, left=0.2, right=0.2), abs(pictures).max() or 1
        sheet = _sheet(pictures, math.ceil(math.sqrt(len(pictures))))
        axes.imshow(sheet, cmap="RdBu", vmin=-top, vmax=top, interpolation="none")
        axes.set_axis_off()
        yield view.of_entry(
            axes, each, view.remarks(shared=windows and windows[0].kind == "shared")
        )


def _sheet(pictures: Floats, across: int) -> Floats:
    """The pictures side by side, with a blank line between neighbours."""
    framed = np.pad(
        pictures, ((0, -len(pictures) % across), (0, 1), (0, 1)), constant_values=np.nan
    )
    return np.vstack([np.hstack(row) for row in framed.reshape(-1, across, *framed.shape[1:])])[
        :-1, :-1
    ]
