"""How training went, epoch by epoch."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from bp.arrays import Floats
from bp.report.artifacts import Panel
from bp.report.figures.canvas import (
    NARROW,
    View,
    as_percent,
    chart,
    entry_panel,
    logarithmic,
    panel,
)
from bp.report.palette import INK
from bp.study.evaluate.estimates import Outcome

# A log axis shows this range at most. Zero lies on its floor, and divergence leaves by the top.
LOWEST, HIGHEST = 1e-6, 1e4


def curves(view: View) -> Iterator[Panel]:
    yield from _banded(view, "axis.train_mse", lambda each: each.mse_band, with_goal=True)


def eta(view: View) -> Iterator[Panel]:
    rules = {each.entry.settings.rule for each in view.evaluation.outcomes.values()}
    if rules & {"adaptive", "bold_driver"}:
        yield from _banded(view, "axis.eta", lambda each: each.eta_band, with_goal=False)


def validation(view: View) -> Iterator[Panel]:
    watched = [each for each in view.outcomes() if np.isfinite(each.validation_band).any()]
    bands = [band for each in watched for band in (each.mse_band, each.validation_band)]
    labels = view.translate("legend.training"), view.translate("legend.validation")
    for each in watched:
        axes = chart(view.translate("axis.epochs"), "MSE", legend=labels, width=NARROW, height=1.8)
        _band(axes, each, each.mse_band, {"color": INK, "linewidth": 1, "label": labels[0]})
        _band(axes, each, each.validation_band, view.line(each, label=labels[1]))
        logarithmic(axes, "x", 1, _last_epoch(watched))
        logarithmic(axes, "y", *_limits(bands))
        yield entry_panel(axes, each)


def solved(view: View) -> Iterator[Panel]:
    yield from _solved_against(view, "epochs", lambda each: each.networks.epochs[0])


def updates(view: View) -> Iterator[Panel]:
    yield from _solved_against(view, "updates", lambda each: each.networks.updates[0])


def _banded(
    view: View, y_label: str, band_of: Callable[[Outcome], Floats], with_goal: bool
) -> Iterator[Panel]:
    everyone = list(view.evaluation.outcomes.values())
    low, high = _limits([band_of(each) for each in everyone])
    for setting, outcomes in view.points():
        names = [each.entry.variant for each in outcomes]
        axes = chart(view.translate("axis.epochs"), view.translate(y_label), legend=names)
        for each in outcomes:
            _band(axes, each, band_of(each).clip(low), view.line(each))
        goal = outcomes[0].entry.settings.goal_mse
        if with_goal and low < goal < high:
            axes.axhline(goal, color=INK, linewidth=0.7)
        logarithmic(axes, "x", 1, _last_epoch(everyone))
        logarithmic(axes, "y", low / 1.1, high)
        yield panel(axes, setting or view.translate(y_label), outcomes)


def _band(axes: Axes, outcome: Outcome, band: Floats, style: dict[str, Any]) -> None:
    """Up to the first sample after the last run ended."""
    shown = outcome.curve_epochs.searchsorted(outcome.networks.epochs[0].max()) + 1
    epochs = outcome.curve_epochs[:shown]
    low, middle, high = band[:, :shown].clip(LOWEST, 10 * HIGHEST)
    axes.fill_between(epochs, low, high, color=style["color"], alpha=0.16, linewidth=0)
    [line] = axes.plot(epochs, middle, **style)
    line.set_marker("o" if shown == 1 else "none")


def _limits(bands: Sequence[Floats]) -> tuple[float, float]:
    values = np.concatenate([band.ravel() for band in bands])
    values = values[np.isfinite(values) & (values > 0)].clip(LOWEST, HIGHEST)
    return (values.min() / 1.5, values.max() * 1.5) if len(values) else (0.001, 1.0)


def _last_epoch(outcomes: Sequence[Outcome]) -> float:
    return 1.1 * max(2, *(each.networks.epochs[0].max() for each in outcomes))


def _solved_against(view: View, unit: str, spent: Callable[[Outcome], Any]) -> Iterator[Panel]:
    everyone = view.evaluation.outcomes.values()
    if not view.evaluation.aims_at_goal or not any(each.solved_runs for each in everyone):
        return
    first = min(spent(each).min() for each in everyone) / 1.5
    last = max(spent(each).max() for each in everyone) * 1.3
    for setting, outcomes in view.points():
        names = [each.entry.variant for each in outcomes]
        axes = chart(view.translate(f"axis.{unit}"), view.translate("axis.solved"), legend=names)
        for each in outcomes:
            costs, counts = np.unique(spent(each)[np.isfinite(each.costs)], return_counts=True)
            shares = np.append(0, counts.cumsum()) / each.runs
            axes.step([first, *costs, last], [*shares, shares[-1]], where="post", **view.line(each))
        logarithmic(axes, "x", first, last)
        axes.set_ylim(-0.03, 1.03)
        as_percent(axes, "y")
        yield panel(axes, setting or view.translate(f"panel.solved_by_{unit}"), outcomes)
