"""Local minima: where they are, how often runs stick in them, and what starting again does."""

from collections.abc import Iterator

import numpy as np

from bp.report.figures.canvas import as_percent, chart
from bp.report.figures.rankings import ranked, rows
from bp.report.figures.view import Drawing, View
from bp.report.palette import INK
from bp.study.evaluate.restarts import solved_tries

LEVELS, MAX_STARTS, FEWEST_TRIES, MAX_RUNS = 22, 6, 5, 200


def surface(view: View) -> Iterator[Drawing]:
    if (ground := view.evaluation.surface) is None:
        return
    # Shades go by rank, in bands that are narrower near the bottom, where the valleys are.
    levels = np.quantile(ground.errors, np.linspace(0, 1, LEVELS) ** 1.8)
    shades = levels.searchsorted(ground.errors.T) / LEVELS
    corners = ground.weights[0], ground.weights[-1], ground.thetas[0], ground.thetas[-1]
    shown = [view.evaluation.outcomes[label] for label in ground.paths]
    axes = chart(
        "w", "θ", legend=[view.words.heading(each.label) for each in shown], height=2.6, left=0.6
    )
    axes.imshow(
        shades, "gray", vmin=-1.2, vmax=1, origin="lower", extent=corners, interpolation="none"
    )
    # Each rule's lines are thinner than the last, so that all show where they take the same path.
    widths = np.geomspace(1.1 * len(shown), 1, len(shown))
    for each, paths, width in zip(shown, ground.paths.values(), widths, strict=True):
        style = view.line(each, label=None, linewidth=width, linestyle="-")
        axes.plot(paths[..., 1].T, paths[..., 0].T, **style)[0].set_label(
            view.words.heading(each.label)
        )
        axes.plot(*paths[:, 0, ::-1].T, "o", color=INK, mfc="white", zorder=3)
    for theta, weight, error in ground.minima:
        axes.plot(weight, theta, "*", color=INK, mec="white", markersize=14, zorder=4)
        backing = {"color": "white", "alpha": 0.8, "pad": 1}
        axes.annotate(
            f"{error:.3g}",
            (weight, theta),
            (0, -17),
            textcoords="offset points",
            ha="center",
            size=9,
            bbox=backing,
        )
    axes.set(xlim=corners[:2], ylim=corners[2:], aspect="auto")
    yield Drawing(axes, shown, remarks=view.remarks(minima=len(ground.minima)))


def final_errors(view: View) -> Iterator[Drawing]:
    shown = ranked(view, view.evaluation.reliability.order)
    axes = rows(view, shown, [""] * len(shown), view.words("axis.final_mse"))
    for row, each in enumerate(shown):
        errors = each.networks.train_mse[0, :MAX_RUNS]
        spread = 0.36 * (np.arange(len(errors)) * 2**0.5 % 1 - 0.3)
        axes.plot(
            errors, row + spread, "o", color=view.line(each)["color"], markersize=3, alpha=0.5
        )
    yield Drawing(axes, shown)


def restarts(view: View) -> Iterator[Drawing]:
    for label, suffix, outcomes in view.points():
        starts = range(1, 1 + min(MAX_STARTS, min(each.runs for each in outcomes) // FEWEST_TRIES))
        if len(starts) < 2 or not view.evaluation.aims_at_goal:
            return
        legend = list(map(view.title, outcomes))
        axes = chart(view.words("axis.starts"), view.words("axis.tries_solved"), legend=legend)
        for each in outcomes:
            shares = [solved_tries(each.pace, count).mean() for count in starts]
            axes.plot(starts, shares, **view.line(each, marked=True))
        axes.set_xticks(starts)
        axes.grid(True)
        as_percent(axes, "y")
        yield Drawing(axes, outcomes, label, suffix)
