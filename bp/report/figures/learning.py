"""How training went, epoch by epoch."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from bp.arrays import Floats
from bp.report.figures.canvas import NARROW, as_percent, chart, logarithmic
from bp.report.figures.view import Drawing, View
from bp.report.palette import INK
from bp.study.evaluate.estimates import Outcome

# A log axis shows this range at most. Zero lies on its floor.
LOWEST, HIGHEST = 1e-6, 1e12


def curves(view: View) -> Iterator[Drawing]:
    everyone = list(view.evaluation.outcomes.values())
    low, high = _limits([each.mse_band for each in everyone])
    for label, suffix, outcomes in view.points():
        axes = _banded(view, outcomes, "axis.train_mse", lambda each: each.mse_band, low, high)
        goals = {each.entry.settings.goal_mse for each in outcomes}
        if has_goal := len(goals) == 1 and low < min(goals) < high:
            axes.axhline(min(goals), color=INK, linewidth=0.7)
        marked = [_mark_ending(view, axes, each, each.mse_band) for each in outcomes]
        remarks = view.remarks(
            goal=has_goal,
            zero=any((each.mse_band[1] < LOWEST).any() for each in outcomes),
            standardised=not view.evaluation.schema.classes,
            kept="kept" in marked,
            diverged="diverged" in marked,
        )
        yield Drawing(axes, outcomes, label, suffix, [view.eta_remark(), *remarks])


def eta(view: View) -> Iterator[Drawing]:
    everyone = [each for each in view.evaluation.outcomes.values() if each.adapts_eta]
    for label, suffix, outcomes in view.points():
        if shown := [each for each in outcomes if each.adapts_eta]:
            limits = _limits([each.eta_band for each in everyone])
            axes = _banded(view, shown, "axis.eta", lambda each: each.eta_band, *limits)
            yield Drawing(axes, shown, label, suffix)


def validation(view: View) -> Iterator[Drawing]:
    watched = [each for each in view.outcomes() if np.isfinite(each.validation_band).any()]
    bands = [band for each in watched for band in (each.mse_band, each.validation_band)]
    labels = view.words("legend.training"), view.words("legend.validation")
    for each in watched:
        axes = chart(
            view.words("axis.epochs"), "MSE", legend=labels, width=NARROW + 0.5, height=1.8
        )
        _band(axes, each, each.mse_band, {"color": INK, "linewidth": 1, "label": labels[0]})
        _band(axes, each, each.validation_band, view.line(each, label=labels[1]))
        logarithmic(axes, "x", 1, _last_epoch(watched))
        logarithmic(axes, "y", *_limits(bands))
        marked = _mark_ending(view, axes, each, each.validation_band)
        yield view.of_entry(
            axes, each, view.remarks(kept=marked == "kept", diverged=marked == "diverged")
        )


def solved(view: View) -> Iterator[Drawing]:
    yield from _solved_against(view, "epochs", lambda each: each.networks.epochs[0])


def updates(view: View) -> Iterator[Drawing]:
    yield from _solved_against(view, "updates", lambda each: each.networks.updates[0])


def operations(view: View) -> Iterator[Drawing]:
    if view.evaluation.measure == "operations":
        yield from _solved_against(view, "operations", lambda each: each.networks.operations[0])


def _banded(
    view: View,
    outcomes: Sequence[Outcome],
    y_label: str,
    band_of: Callable[[Outcome], Floats],
    low: float,
    high: float,
) -> Axes:
    axes = chart(
        view.words("axis.epochs"), view.words(y_label), legend=list(map(view.title, outcomes))
    )
    for each in outcomes:
        _band(axes, each, band_of(each).clip(low), view.line(each))
    logarithmic(axes, "x", 0.9, _last_epoch(list(view.evaluation.outcomes.values())))
    logarithmic(axes, "y", low / 1.1, high)
    return axes


def _band(axes: Axes, outcome: Outcome, band: Floats, style: dict[str, Any]) -> None:
    epochs = outcome.epochs_shown
    low, middle, high = band[:, : len(epochs)].clip(LOWEST, 10 * HIGHEST)
    axes.fill_between(epochs, low, high, color=style["color"], alpha=0.16, linewidth=0)
    [line] = axes.plot(epochs, middle, **style)
    line.set_marker("o" if len(epochs) == 1 else "none")


def _mark_ending(view: View, axes: Axes, outcome: Outcome, band: Floats) -> str | None:
    """Mark where most runs diverged, or else where early stopping took their weights from."""
    colour, near_top = view.line(outcome)["color"], axes.get_xaxis_transform()
    if 2 * outcome.count("diverged") > outcome.runs:
        epoch = np.median(outcome.networks.epochs[0, outcome.networks.status[0] == "diverged"])
        place = epoch, 0.95 - 0.085 * len(axes.texts)
        axes.plot(*place, "x", color=colour, ms=8, mew=2, transform=near_top)
        text = view.words("legend.diverged", name=view.title(outcome), epoch=f"{epoch:,.0f}")
        side = 1 if epoch**2 < axes.get_xlim()[1] else -1
        align = "left" if side > 0 else "right"
        axes.annotate(text, place, (8 * side, -3), near_top, "offset points", ha=align, size=9)
        return "diverged"
    if 2 * outcome.count("early_stopped") > outcome.runs:
        epoch = np.median(outcome.networks.kept_epoch[0])
        axes.plot(
            epoch,
            np.interp(epoch, outcome.curve_epochs, band[1]).clip(LOWEST),
            "o",
            color=colour,
            mec="white",
            ms=7,
        )
        return "kept"
    return None


def _limits(bands: Sequence[Floats]) -> tuple[float, float]:
    """A runaway error may leave by the top, unless there is nothing else to see."""
    values = np.concatenate([band.ravel() for band in bands])
    values = values[np.isfinite(values) & (values > 0)].clip(LOWEST, HIGHEST)
    if not len(values):
        return 0.001, 1.0
    return values.min() / 1.5, 1.5 * min(values.max(), 1e4 * max(1.0, values.min()))


def _last_epoch(outcomes: Sequence[Outcome]) -> float:
    return 1.1 * max(2, *(each.networks.epochs[0].max() for each in outcomes))


def _solved_against(view: View, unit: str, spent: Callable[[Outcome], Any]) -> Iterator[Drawing]:
    everyone = view.evaluation.outcomes.values()
    if not view.evaluation.aims_at_goal or not any(each.pace.solved_runs for each in everyone):
        return
    first = min(spent(each).min() for each in everyone) / 1.5
    last = max(spent(each).max() for each in everyone) * 1.3
    for label, suffix, outcomes in view.points():
        axes = chart(
            view.words(f"axis.{unit}"),
            view.words("axis.solved"),
            legend=list(map(view.title, outcomes)),
        )
        for each in outcomes:
            costs, counts = np.unique(
                spent(each)[np.isfinite(each.pace.epochs)], return_counts=True
            )
            shares = np.append(0, counts.cumsum()) / each.runs
            axes.step([first, *costs, last], [*shares, shares[-1]], where="post", **view.line(each))
        logarithmic(axes, "x", first, last)
        axes.set_ylim(-0.03, 1.03)
        as_percent(axes, "y")
        failures = any(each.pace.solved_runs < each.runs for each in outcomes)
        yield Drawing(
            axes, outcomes, label, suffix, [view.eta_remark(), *view.remarks(failures=failures)]
        )
