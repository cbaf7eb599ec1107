"""What networks with one or two inputs have learned, drawn over the data."""

from collections.abc import Iterator

import numpy as np
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from bp.report.artifacts import Panel
from bp.report.figures.canvas import NARROW, View, chart, entry_panel, short
from bp.report.palette import CLASS_COLOURS, CLASS_MARKERS, INK
from bp.study.evaluate.thinning import subsample

MAX_POINTS = 400


def boundaries(view: View) -> Iterator[Panel]:
    evaluation, schema = view.evaluation, view.evaluation.schema
    if evaluation.box is None:
        return
    low, high = evaluation.box
    classes = [short(f"{schema.targets[0]} = {name}", 20) for name in schema.classes]
    for each in evaluation.outcomes.values():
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
        yield entry_panel(axes, each)


def fit(view: View) -> Iterator[Panel]:
    for each in view.outcomes():
        if each.example and (course := each.example.fit):
            labels = [view.translate("legend.epoch", epoch=f"{epoch:,}") for epoch in course.epochs]
            schema, table, rows = view.evaluation.schema, view.evaluation.table, each.example.rows
            axes = chart(schema.features[0].name, schema.targets[0], legend=labels)
            axes.plot(table.values[rows, 0], table.labels[rows, 0], "+", color=INK)
            for age, (curve, label) in enumerate(
                zip(course.curves[::-1], labels[::-1], strict=True)
            ):
                dashes = ["-", "--", "-.", ":"][age]
                style = view.line(each, label=label, linestyle=dashes, alpha=1 - 0.17 * age)
                axes.plot(course.x, curve, linewidth=1.2 if age else 2.4, **style)
            yield entry_panel(axes, each)


def contributions(view: View) -> Iterator[Panel]:
    for each in view.outcomes():
        if each.example and (course := each.example.fit) and len(course.contributions):
            labels = view.translate("legend.unit"), view.translate("legend.sum")
            axes = chart(view.evaluation.schema.features[0].name, "w · b", legend=labels)
            centred = course.contributions - course.contributions.mean(axis=1, keepdims=True)
            axes.plot(course.x, centred.T, color=INK, linewidth=0.9)[0].set_label(labels[0])
            axes.plot(
                course.x,
                centred.sum(axis=0),
                linewidth=2.6,
                **view.line(each, label=labels[1]),
            )
            yield entry_panel(axes, each)
