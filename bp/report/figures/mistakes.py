"""Where the networks go wrong."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from bp.report.figures.canvas import NARROW, WIDE, chart
from bp.report.figures.view import Drawing, View
from bp.report.palette import INK
from bp.report.shortening import inches, told_apart
from bp.study.evaluate.thinning import subsample

MAX_CLASSES, MAX_TARGETS, MAX_POINTS = 20, 6, 400


def confusion(view: View) -> Iterator[Drawing]:
    count = len(view.evaluation.schema.classes)
    if not 0 < count <= MAX_CLASSES:
        return
    names = told_apart(view.evaluation.schema.classes, 14)
    left = 0.5 + inches(names)
    width, side = (
        (NARROW, 1.5) if count <= 4 and left < 1.1 else (WIDE, min(3.2, 0.9 + 0.3 * count))
    )
    slanted = inches(names) > (width - left - 0.22) / count
    ticks = 0.3 + 0.65 * inches(names) * slanted
    for each in view.outcomes():
        if not each.held_out:
            continue
        matrix, labels = (
            each.held_out.confusion,
            (view.words("axis.predicted"), view.words("axis.true")),
        )
        axes = chart(*labels, width=width, height=side, left=left, ticks=ticks)
        shares = matrix / matrix.sum(axis=1, keepdims=True).clip(1e-9)
        axes.pcolormesh(shares, cmap="Blues", vmin=0, vmax=1.1)
        for true, predicted in np.argwhere(matrix >= 0.05):
            rows, ink = matrix[true, predicted], "white" if shares[true, predicted] > 0.6 else INK
            text = f"{rows:.1f}" if rows < 9.95 else f"{rows:.0f}"
            size = min(10, 95 * (width - left) / count / len(text))
            axes.text(
                predicted + 0.5, true + 0.5, text, ha="center", va="center", color=ink, size=size
            )
        slant: dict[str, Any] = (
            {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if slanted else {}
        )
        axes.set_xticks(np.arange(count) + 0.5, names, **slant)
        axes.set_yticks(np.arange(count) + 0.5, names)
        axes.invert_yaxis()
        yield view.of_entry(axes, each)


def residuals(view: View) -> Iterator[Drawing]:
    if view.evaluation.schema.classes:
        return
    names = told_apart(view.evaluation.schema.targets, 20)
    for (target, name), each in product(enumerate(names[:MAX_TARGETS]), view.outcomes()):
        if each.held_out:
            shown = subsample(range(len(each.held_out.rows)), MAX_POINTS)
            y_hat = each.held_out.first_predictions[shown, target]
            y = view.evaluation.table.labels[each.held_out.rows[shown], target]
            axes = chart(f"ŷ: {name}", "y − ŷ", width=NARROW, height=1.9)
            style = view.line(each, marked=True)
            axes.axhline(0, color=INK, linewidth=0.7)
            axes.plot(
                y_hat, y - y_hat, style["marker"], color=style["color"], markersize=3, alpha=0.6
            )
            yield view.of_entry(axes, each)._replace(
                suffix=f"{each.label} {name * (len(names) > 1)}"
            )


def outputs(view: View) -> Iterator[Drawing]:
    """ŷ against y. With several outputs, the true class's unit and the strongest other one."""
    classes = view.evaluation.schema.classes
    for label, suffix, outcomes in view.points(most=1):
        examples = [(each, each.example) for each in outcomes if each.example]
        if not examples or len(view.evaluation.schema.targets) > 1:
            return
        axes = chart("y", "ŷ", legend=[view.title(each) for each, _ in examples])
        for index, (each, example) in enumerate(examples):
            y, y_hat = view.evaluation.table.labels[example.rows, 0], example.outputs[:, -1]
            if len(classes) > 2:
                true = y[:, None] == range(len(classes))
                rivals = np.where(true, -np.inf, example.outputs).max(axis=1)
                y, y_hat = np.repeat([1, 0], len(y)), np.append(example.outputs[true], rivals)
            beside = 0.6 * ((index + 0.5) / len(examples) - 0.5) if classes else 0
            style = view.line(each, marked=True, linestyle="none", markersize=4)
            axes.plot(y + beside, y_hat, alpha=0.6, **style)
        if classes:
            axes.set_xticks([0, 1])
            axes.hlines([0, 1], [-0.35, 0.65], [0.35, 1.35], color=INK, linewidth=0.7)
        else:
            axes.plot(*[axes.get_xlim()] * 2, color=INK, linewidth=0.7)
        shown = [each for each, _ in examples]
        yield Drawing(axes, shown, label, suffix, view.remarks(rival_unit=len(classes) > 2))
