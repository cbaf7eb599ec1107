"""The figures. Each is a function from a `View` to its panels, and yields none where it has
nothing to show. Its title and caption are in the message catalogue, under `figure.NAME`.
"""

from collections.abc import Callable, Iterator

from bp.config.options import FigureName
from bp.report.artifacts import Figures, Panel
from bp.report.figures import explanations, learning, mistakes, rankings, shapes, weights
from bp.report.figures.canvas import View, drawing
from bp.report.messages import Translator
from bp.report.palette import styles_for
from bp.study.evaluate.estimates import Evaluation
from bp.study.plan.jobs import ReportStyle

FIGURES: dict[FigureName, Callable[[View], Iterator[Panel]]] = {
    "curves": learning.curves,
    "solved": learning.solved,
    "updates": learning.updates,
    "eta": learning.eta,
    "validation": learning.validation,
    "sweep": rankings.sweep,
    "race": rankings.race,
    "held_out": rankings.held_out,
    "importance": explanations.importance,
    "calibration": explanations.calibration,
    "boundaries": shapes.boundaries,
    "fit": shapes.fit,
    "contributions": shapes.contributions,
    "confusion": mistakes.confusion,
    "residuals": mistakes.residuals,
    "outputs": mistakes.outputs,
    "network": weights.network,
    "filters": weights.filters,
}


def draw(evaluation: Evaluation, style: ReportStyle) -> Figures:
    view = View(evaluation, Translator(style.language), styles_for(style.variants))
    with drawing():
        drawn = {name: list(FIGURES[name](view)) for name in style.figures}
    return {name: panels for name, panels in drawn.items() if panels}
