"""The figures. Each is a function from a `View` to its panels, and yields none where it has
nothing to show. Its title and caption are in the message catalogue, under `figure.NAME`.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from bp.config.options import FigureName
from bp.report.artifacts import Figures, Panel
from bp.report.figures import (
    explanations,
    hidden,
    images,
    learning,
    minima,
    mistakes,
    rankings,
    shapes,
    sweeps,
    weights,
)
from bp.report.figures.export import exported, house_style
from bp.report.figures.view import Drawing, View
from bp.report.palette import styles_for
from bp.report.shortening import told_apart
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation
from bp.study.plan.jobs import ReportStyle

FIGURES: dict[FigureName, Callable[[View], Iterator[Drawing]]] = {
    "speed": rankings.speed,
    "success": rankings.success,
    "held_out": rankings.held_out,
    "curves": learning.curves,
    "solved": learning.solved,
    "updates": learning.updates,
    "operations": learning.operations,
    "eta": learning.eta,
    "validation": learning.validation,
    "sweep": sweeps.sweep,
    "race": sweeps.race,
    "surface": minima.surface,
    "final_errors": minima.final_errors,
    "restarts": minima.restarts,
    "importance": explanations.importance,
    "calibration": explanations.calibration,
    "boundaries": shapes.boundaries,
    "fit": shapes.fit,
    "contributions": hidden.contributions,
    "hidden_space": hidden.space,
    "hidden_code": hidden.code,
    "confusion": mistakes.confusion,
    "residuals": mistakes.residuals,
    "outputs": mistakes.outputs,
    "network": weights.network,
    "samples": images.samples,
    "filters": images.filters,
}
MAX_SUFFIX_LENGTH = 50


def draw(evaluation: Evaluation, style: ReportStyle) -> Figures:
    view = View(evaluation, Wording.of(evaluation, style), styles_for(list(style.variants)))
    with house_style(style.formats):
        drawn = {name: list(_panels(view, name, style)) for name in style.figures}
    return {name: panels for name, panels in drawn.items() if panels}


def _panels(view: View, name: FigureName, style: ReportStyle) -> Iterator[Panel]:
    drawings, taken = list(FIGURES[name](view)), Counter[str]()
    widths = [each.axes.figure.bbox.width / each.axes.figure.dpi for each in drawings]
    labels = told_apart([each.label for each in drawings], int(12.5 * min(widths, default=0)))
    for drawing, label, width in zip(drawings, labels, widths, strict=True):
        suffix = re.sub(r"[^\w.=]+", "_", drawing.suffix).strip("_.")[:MAX_SUFFIX_LENGTH]
        taken[suffix.casefold()] += 1
        repeat = taken[suffix.casefold()]
        parts = view.evaluation.plan.name, name, suffix, str(repeat) * (repeat > 1)
        yield Panel(
            label=drawing.label,
            file_name="-".join(filter(None, parts)),
            files=exported(drawing, label, view.words.dataset, style.formats),
            width=round(float(width), 2),
            entries=[each.label for each in drawing.shown],
            remarks=list(filter(None, drawing.remarks)),
        )
