"""What networks with one or two inputs have learned, drawn over the data."""

from collections.abc import Iterator

import numpy as np
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from bp.report.figures.canvas import NARROW, chart
from bp.report.figures.view import Drawing, View
from bp.report.palette import CLASS_COLOURS, CLASS_MARKERS, INK
from bp.report.shortening import short, told_apart
from bp.study.evaluate.thinning import subsample

MAX_POINTS = 400


def class_labels(view: View) -> list[str]:
    schema = view.evaluation.schema
    return [f"{short(schema.targets[0], 10)} = {name}" for name in told_apart(schema.classes, 14)]


def boundaries(view: View) -> Iterator[Drawing]:
    evaluation, schema = view.evaluation, view.evaluation.schema
    if evaluation.box is None:
        return
    low, high = evaluation.box
    classes = class_labels(view)
    for each in view.outcomes():
        if not (each.example and each.replays):
            continue
        rows = np.array(subsample(each.train_rows.tolist(), MAX_POINTS))
        x_name, y_name = (feature.name for feature in schema.features)
        axes = chart(x_name, y_name, legend=classes, width=NARROW, height=2.1, left=0.7, right=0.2)
        for code, rings in enumerate(each.replays[0].frames[-1].regions):
            if rings:
                outline = Path.make_compound_path(
                    *(Path(low + ring * (high - low)) for ring in rings)
                )
                axes.add_artist(
                    PathPatch(
                        outline, facecolor=(CLASS_COLOURS[code], 0.22), edgecolor=INK, linewidth=0.6
                    )
                )
            points = evaluation.table.values[rows[evaluation.table.labels[rows, 0] == code]]
            size = 6 if len(rows) < 50 else 2.5
            axes.plot(
                *points.T,
                CLASS_MARKERS[code],
                color=CLASS_COLOURS[code],
                markersize=size,
                label=classes[code],
            )
        axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
        yield view.of_entry(axes, each)


def fit(view: View) -> Iterator[Drawing]:
    for each in view.outcomes():
        if each.example and (course := each.example.fit):
            labels = [view.words("legend.epoch", epoch=f"{epoch:,}") for epoch in course.epochs]
            schema, table, rows = view.evaluation.schema, view.evaluation.table, each.example.rows
            axes = chart(schema.features[0].name, schema.targets[0], legend=labels)
            axes.plot(table.values[rows, 0], table.labels[rows, 0], "+", color=INK)
            for age, (curve, label) in enumerate(
                zip(course.curves[::-1], labels[::-1], strict=True)
            ):
                dashes = ["-", "--", "-.", ":"][age]
                style = view.line(each, label=label, linestyle=dashes, alpha=1 - 0.17 * age)
                axes.plot(course.x, curve, linewidth=1.2 if age else 2.4, **style)
            yield view.of_entry(axes, each)
