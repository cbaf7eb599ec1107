"""What the hidden units have learned to do."""

from collections.abc import Iterator

import numpy as np

from bp.report import numbers
from bp.report.figures.canvas import NARROW, WIDE, chart
from bp.report.figures.shapes import class_labels
from bp.report.figures.view import Drawing, View
from bp.report.palette import CLASS_COLOURS, CLASS_MARKERS, INK, SOFT
from bp.report.shortening import inches, told_apart

MAX_NAMED_POINTS = 8
RANGES = {"sigmoid": (0, 1), "rbf": (0, 1), "tanh": (-1, 1)}


def contributions(view: View) -> Iterator[Drawing]:
    for each in view.outcomes():
        if each.example and (course := each.example.fit) and len(course.contributions):
            labels = view.words("legend.unit"), view.words("legend.sum")
            axes = chart(view.evaluation.schema.features[0].name, "w · b", legend=labels)
            centred = course.contributions - course.contributions.mean(axis=1, keepdims=True)
            axes.plot(course.x, centred.T, color=INK, linewidth=0.9)[0].set_label(labels[0])
            style = view.line(each, label=labels[1], linewidth=2.6)
            axes.plot(course.x, centred.sum(axis=0), **style)
            yield view.of_entry(axes, each)


def space(view: View) -> Iterator[Drawing]:
    """Some stages of training, of which the last stands for the entry."""
    table, classes = view.evaluation.table, class_labels(view)
    for each in view.outcomes():
        learned = each.example.representation if each.example else None
        if not learned or learned.outputs.shape[2] != 2 or len(classes) > len(CLASS_COLOURS):
            continue
        low, high = RANGES.get(
            each.network.activation, (learned.outputs.min(), learned.outputs.max())
        )
        edges = np.array([low, high]) + np.array([-0.12, 0.12]) * (high - low or 1)
        labels, values = table.labels[each.train_rows, 0], table.values[each.train_rows]
        for epoch, b, readout in zip(
            learned.epochs, learned.outputs, learned.readouts, strict=True
        ):
            axes = chart("b₁", "b₂", legend=classes, width=NARROW, height=2.1, left=0.7, right=0.2)
            if one_output := readout.shape[1] == 1:
                plane = (
                    np.stack(np.meshgrid(edges, edges), axis=-1) @ readout[1:, 0] - readout[0, 0]
                )
                plane -= 0.5 * (each.network.output == "linear")
                levels = [-1 - abs(plane).max(), 0, 1 + abs(plane).max()]
                axes.contourf(edges, edges, plane, levels, colors=CLASS_COLOURS[:2], alpha=0.22)
            for code, name in enumerate(classes):
                axes.plot(
                    *b[labels == code].T,
                    CLASS_MARKERS[code],
                    color=CLASS_COLOURS[code],
                    ms=7,
                    label=name,
                )
            if named := values.size <= MAX_NAMED_POINTS:
                for row, (point, own) in enumerate(zip(b, values, strict=True)):
                    # Rows that land on one spot have their names stacked.
                    crowd = (abs(b[:row] - point).max(axis=1) < 0.15 * (high - low)).sum()
                    right, up = point < (low + high) / 2
                    axes.annotate(
                        ", ".join(map(numbers.brief, own)),
                        point,
                        (7 if right else -7, (1 if up else -1) * 10 * crowd),
                        textcoords="offset points",
                        ha="left" if right else "right",
                        va="center",
                        size=8.5,
                        color=SOFT,
                    )
            axes.set(xlim=edges, ylim=edges)
            label = view.words("legend.epoch", epoch=f"{epoch:,}")
            label = (
                f"{view.words.heading(each.label)} · {label}" if len(view.outcomes()) > 1 else label
            )
            remarks = view.remarks(readout=one_output, named_points=named)
            yield Drawing(
                axes,
                [each] * (epoch == learned.epochs[-1]),
                label,
                f"{each.label} epoch={epoch}",
                remarks,
            )


def code(view: View) -> Iterator[Drawing]:
    schema, table = view.evaluation.schema, view.evaluation.table
    for each in view.outcomes():
        if not (each.example and (learned := each.example.representation)):
            continue
        b, labels = learned.outputs[-1], table.labels[each.train_rows, 0].astype(int)
        classes = told_apart(schema.classes, 10)
        names = [
            f"{row + 1}: y = {classes[k]}" for row, k in zip(each.train_rows, labels, strict=True)
        ]
        axes = chart(
            view.words("axis.hidden_unit"),
            view.words("column.row"),
            width=NARROW if b.shape[1] <= 4 else WIDE,
            height=max(1.5, 0.25 * len(b)),
            left=0.45 + inches(names),
        )
        low, high = RANGES.get(each.network.activation, (b.min(), b.max()))
        axes.pcolormesh(b, cmap="Blues", vmin=low, vmax=high + 0.1, edgecolors="white", linewidth=1)
        for (row, unit), value in np.ndenumerate(b if b.shape[1] <= 8 else []):
            ink = "white" if value > low + 0.6 * (high - low) else INK
            axes.text(
                unit + 0.5, row + 0.5, f"{value:.2f}", ha="center", va="center", color=ink, size=9
            )
        axes.set_xticks(np.arange(b.shape[1]) + 0.5, [str(n + 1) for n in range(b.shape[1])])
        axes.set_yticks(np.arange(len(b)) + 0.5, names)
        axes.invert_yaxis()
        yield view.of_entry(axes, each)
