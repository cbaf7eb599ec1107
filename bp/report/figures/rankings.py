"""Variants side by side: along a sweep, along η, and on held-out rows."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes

from bp.arrays import Floats
from bp.report.artifacts import Panel
from bp.report.figures.canvas import (
    View,
    as_percent,
    chart,
    logarithmic,
    panel,
    short,
    text_width,
)
from bp.report.numbers import score_format
from bp.report.palette import INK
from bp.study.evaluate.estimates import Estimate, Outcome
from bp.study.evaluate.thinning import subsample
from bp.study.train.results import trial_epochs

# R² has no lower bound, and below this its size is of no interest.
LOWEST_SCORE = -1.0
MAX_BARS, MAX_SLICES = 24, 4


def sweep(view: View) -> Iterator[Panel]:
    """Against the swept key with most values; a panel for each combination of any others."""
    entries, evaluation = view.evaluation.plan.entries, view.evaluation
    values = {
        key: list(dict.fromkeys(entry.point[key] for entry in entries)) for key in entries[0].point
    }
    if not values:
        return
    key = max(values, key=lambda name: len(values[name]))
    others = [other for other in values if other != key]

    measures: dict[str, Callable[[Outcome], Estimate | None]] = {}
    if evaluation.aims_at_goal:
        measures |= {"median_epochs": lambda each: each.epochs} if evaluation.as_configured else {}
        measures["solved"] = lambda each: each.solved
    else:
        measures["train_mse"] = lambda each: each.train_mse
    if any(each.validation_mse for each in evaluation.outcomes.values()):
        measures["validation_mse"] = lambda each: each.validation_mse
    if evaluation.held_out:
        measures[f"held_out.{evaluation.schema.task}"] = lambda each: each.test_score
    for rest, shown in view.grouped(lambda entry: entry.describe(others), MAX_SLICES):
        lines: dict[str, list[Outcome]] = {}
        for each in shown:
            lines.setdefault(each.entry.variant, []).append(each)
        for name, measure in measures.items():
            axes = chart(key, view.translate(f"axis.{name}"), legend=list(lines))
            x = _place(axes, values[key])
            for outcomes in lines.values():
                table = np.array([measure(each) or [math.nan] * 3 for each in outcomes], float)
                middle, low, high = (
                    np.where(np.isinf(table), np.nan, table).clip(LOWEST_SCORE).T[:, x.argsort()]
                )
                style = view.line(outcomes[0], marked=True)
                axes.fill_between(
                    np.sort(x), low, high, color=style["color"], alpha=0.14, linewidth=0
                )
                axes.plot(np.sort(x), middle, **style)
            _scale(axes, name)
            yield panel(axes, rest or view.translate(f"axis.{name}"), shown)


def race(view: View) -> Iterator[Panel]:
    races = [(each, each.race) for each in view.evaluation.outcomes.values() if each.race]
    if not any(race.best_eta for _, race in races):
        return
    for name in "median_epochs", "solved":
        axes = chart(
            "η", view.translate(f"axis.{name}"), legend=[each.entry.variant for each, _ in races]
        )
        x = _place(axes, [f"{eta:g}" for eta in races[0][1].etas])
        for each, race in races:
            y = race.solved_fractions if name == "solved" else race.medians
            y, style = np.where(np.isinf(y), np.nan, y), view.line(each, marked=True)
            axes.plot(x, y, **style)
            if race.best_eta and name != "solved":
                best = race.etas.index(race.best_eta)
                axes.plot(
                    x[best], y[best], "o", color=style["color"], markersize=13, fillstyle="none"
                )
        _scale(axes, name)
        budget = f"{min(trial_epochs(each.entry.settings) for each, _ in races):,}"
        title = view.translate(f"panel.{name}_by_eta", budget=budget)
        yield panel(axes, title, [each for each, _ in races])


def held_out(view: View) -> Iterator[Panel]:
    outcomes = view.evaluation.outcomes
    shown = [outcomes[k] for k in subsample(list(outcomes), MAX_BARS, view.evaluation.winners)]
    if not (tested := [(each, each.held_out) for each in shown if each.held_out]):
        return
    kind = "auc" if tested[0][1].auc else view.evaluation.schema.task
    measure, baseline = view.translate(f"axis.held_out.{kind}"), tested[0][1].chance
    _, lows, highs = np.array([result.deciding for _, result in tested]).T
    # A distant baseline would squeeze the bars together.
    in_view = lows.min() - baseline < 2 * (highs.max() - lows.min())
    write = score_format(kind == "classification")
    guess = view.translate("legend.guess" if in_view else "legend.far_guess", score=write(baseline))
    labels = [short(each.label, 30) for each, _ in tested]
    left = 0.25 + 0.078 * max(map(text_width, labels))
    axes = chart(measure, legend=[guess], height=max(1.3, 0.3 * len(tested)), left=left, right=0.3)
    for row, (each, result) in enumerate(tested):
        style = view.line(each, marked=True)
        value, low, high = np.clip(result.deciding, LOWEST_SCORE, None)
        axes.plot([low, high], [row, row], color=style["color"], linewidth=1.5)
        axes.plot(value, row, color=style["color"], marker=style["marker"], markersize=8)
    x = [baseline if in_view else np.nan] * 2
    axes.plot(x, [-1, len(tested)], color=INK, linewidth=1, linestyle="--", label=guess)
    axes.set_yticks(range(len(tested)), labels)
    axes.set_ylim(len(tested) - 0.4, -0.6)
    axes.locator_params("x", nbins=4)
    axes.grid(axis="x")
    if kind == "classification":
        as_percent(axes, "x")
    yield panel(axes, measure, [each for each, _ in tested])


def _place(axes: Axes, values: Sequence[str]) -> Floats:
    """Label the x axis with the values: to scale if they are numbers, and else evenly."""
    try:
        x = np.array([float(value.strip("[]")) for value in values])
    except ValueError:
        x = np.arange(len(values), dtype=float)
    if x.min() > 0 and x.max() >= 8 * x.min():
        x = np.log(x)
    ticks: list[int] = []
    room = np.ptp(x) * (1 + max(len(short(value, 12)) for value in values)) / 46
    for index in x.argsort():
        if not ticks or x[index] - x[ticks[-1]] >= room:
            ticks.append(index)
    axes.set_xticks(x[ticks], [short(values[index], 12) for index in ticks])
    margin = 0.06 * np.ptp(x) or 1
    axes.set_xlim(x.min() - margin, x.max() + margin)
    return x


def _scale(axes: Axes, measure: str) -> None:
    axes.grid(True)
    if measure == "median_epochs":
        low, high = axes.dataLim.intervaly
        logarithmic(axes, "y", *((low / 1.6, high * 1.6) if 0 < low <= high < np.inf else (1, 10)))
    elif measure in ("solved", "held_out.classification"):
        as_percent(axes, "y")
    if measure == "solved":
        axes.set_ylim(-0.04, 1.04)
