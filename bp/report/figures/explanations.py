"""What the model to use relies on, and whether its probabilities can be believed."""

from collections.abc import Iterator

import numpy as np

from bp.report.figures.canvas import as_percent, chart
from bp.report.figures.view import Drawing, View
from bp.report.palette import INK
from bp.report.shortening import inches, told_apart

MAX_INPUTS = 12
ROWS_PER_BIN, MAX_BINS = 25, 10


def importance(view: View) -> Iterator[Drawing]:
    outcome = view.evaluation.to_use
    if not (outcome and outcome.held_out and len(growth := outcome.held_out.importance)):
        return
    order = (-growth).argsort(kind="stable")[:MAX_INPUTS]
    names = told_apart([view.evaluation.schema.features[index].name for index in order], 24)
    left = 0.25 + inches(names)
    axes = chart(view.words("axis.importance"), height=max(1.2, 0.22 * len(names)), left=left)
    axes.barh(range(len(names)), growth[order], color=view.line(outcome)["color"])
    axes.set_yticks(range(len(names)), names)
    axes.invert_yaxis()
    as_percent(axes, "x")
    yield view.of_entry(axes, outcome)


def calibration(view: View) -> Iterator[Drawing]:
    """With two classes, for the rarer; with more, for whichever is predicted."""
    outcome, classes = view.evaluation.to_use, view.evaluation.schema.classes
    if not (outcome and outcome.held_out and classes):
        return
    shares, labels = outcome.held_out.first_outputs, view.evaluation.table.labels[:, 0]
    rarer = int(np.argmin(view.evaluation.table.info.class_counts))
    named = shares.argmax(axis=1) if len(classes) > 2 else np.full(len(shares), rarer)
    stated, right = shares[range(len(shares)), named], labels[outcome.held_out.rows] == named
    bins = np.array_split(
        stated.argsort(kind="stable"), np.clip(len(stated) // ROWS_PER_BIN, 2, MAX_BINS)
    )
    subject = view.words("axis.its_answer") if len(classes) > 2 else told_apart(classes, 20)[rarer]
    axes = chart(view.words("axis.stated", name=subject), view.words("axis.observed"))
    points = np.array([(stated[rows].mean(), right[rows].mean()) for rows in bins])
    axes.plot(*[(points.min(), points.max())] * 2, color=INK, linewidth=0.7)
    axes.plot(*points.T, **view.line(outcome, marked=True, label=None))
    as_percent(axes, "x")
    as_percent(axes, "y")
    yield view.of_entry(axes, outcome)
