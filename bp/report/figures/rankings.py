"""Entries one below the other: by speed, by reliability, and on held-out rows."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes

from bp.report import phrases
from bp.report.figures.canvas import as_percent, chart
from bp.report.figures.view import Drawing, View
from bp.report.palette import INK, SOFT
from bp.report.shortening import inches, text_width, told_apart
from bp.study.evaluate.estimates import Estimate, Outcome
from bp.study.evaluate.thinning import subsample

# R² has no lower bound, and below this its size is of no interest.
LOWEST_SCORE = -1.0
MAX_ROWS, MAX_ROOMY_ROWS, ROW_WIDTH = 13, 7, 55


def ranked(view: View, order: Sequence[str]) -> list[Outcome]:
    """The entries in this order and then the others, thinned out if there are many."""
    outcomes = view.evaluation.outcomes
    labels = subsample(list(dict.fromkeys([*order, *outcomes])), MAX_ROWS, view.evaluation.winners)
    return [outcomes[label] for label in labels]


def rows(
    view: View,
    shown: Sequence[Outcome],
    notes: Sequence[str],
    x_label: str,
    legend: Sequence[str] = (),
) -> Axes:
    """Axes with a row for each entry, at y = 0, 1, …. Its name and a note stand above each row.

    With many entries or long names they stand beside it instead, in a wider chart.
    """
    keyed = [view.words.heading(each.label, with_key=True) for each in shown]
    plain = [view.words.heading(each.label) for each in shown]
    room = ROW_WIDTH - max(map(text_width, notes)) - 2
    if beside := len(shown) > MAX_ROOMY_ROWS or max(map(text_width, plain)) > room:
        names = told_apart(plain, 70)
        left, right = 0.25 + inches(names), 0.3 + inches(notes)
        axes = chart(
            x_label,
            legend=legend,
            width=left + 2.6 + right,
            height=max(1.0, 0.24 * len(shown)),
            left=left,
            right=right,
        )
    else:
        names = told_apart(keyed if max(map(text_width, keyed)) <= room else plain, room)
        axes = chart(
            x_label, legend=legend, height=max(1.3, 0.44 * len(shown)), left=0.2, right=0.25
        )
    for x, texts, colour in (0, names, INK), (1, notes, SOFT):
        offset = (16 * x - 8, -3.5) if beside else (0, 7)
        side = "right" if bool(x) != beside else "left"
        for row, text in enumerate(texts):
            axes.annotate(
                text,
                (x, row),
                offset,
                axes.get_yaxis_transform(),
                "offset points",
                ha=side,
                size=9.5,
                color=colour,
            )
    axes.set_ylim(len(shown) - 0.6, -0.7)
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    axes.hlines(
        range(len(shown)), 0, 1, "#E6E6E6", lw=0.8, zorder=0, transform=axes.get_yaxis_transform()
    )
    return axes


def _bar(view: View, axes: Axes, row: int, outcome: Outcome, estimate: Estimate) -> None:
    colour = view.line(outcome)["color"]
    axes.plot([0, estimate.value], [row, row], color=colour, linewidth=8, solid_capstyle="butt")
    ends = np.clip([estimate.low, estimate.high], 0, 2 * axes.get_xlim()[1])
    axes.plot(ends, [row, row], "|-", color=SOFT, linewidth=0.9, markersize=5)


def speed(view: View) -> Iterator[Drawing]:
    evaluation, words, measure = view.evaluation, view.words, view.evaluation.measure
    if not (evaluation.aims_at_goal and evaluation.speed):
        return
    shown = ranked(view, evaluation.speed.ranking.order)
    paces = {
        row: pace
        for row, each in enumerate(shown)
        if (pace := each.pace_at(best_eta=evaluation.raced))
        and math.isfinite(pace.median_epochs.value)
    }
    notes = [
        phrases.epochs(paces[row], words, with_eta=evaluation.raced)
        if row in paces
        else phrases.unsolved(shown[row].pace_at(best_eta=evaluation.raced), words)
        for row in range(len(shown))
    ]
    axes = rows(view, shown, notes, words(f"axis.median_{measure}"))
    medians, _, highs = np.array([pace.median(measure) for pace in paces.values()]).T
    axes.set_xlim(0, 1.05 * np.fmax(medians, highs.clip(max=1.5 * medians.max())).max())
    for row, pace in paces.items():
        _bar(view, axes, row, shown[row], pace.median(measure))
    remarks = [
        view.eta_remark(best_eta=evaluation.raced),
        *view.remarks(bars_are_operations=measure == "operations"),
    ]
    yield Drawing(axes, shown, remarks=remarks)


def success(view: View) -> Iterator[Drawing]:
    if not view.evaluation.aims_at_goal:
        return
    shown = ranked(view, view.evaluation.reliability.order)
    notes = [f"{each.pace.solved_runs:,} / {each.runs:,}" for each in shown]
    axes = rows(view, shown, notes, view.words("axis.solved"))
    axes.set_xlim(0, 1)
    as_percent(axes, "x")
    for row, each in enumerate(shown):
        _bar(view, axes, row, each, each.pace.solved)
    yield Drawing(axes, shown, remarks=[view.eta_remark()])


def held_out(view: View) -> Iterator[Drawing]:
    evaluation, words = view.evaluation, view.words
    if not evaluation.held_out:
        return
    tested = [
        (each, each.held_out) for each in ranked(view, evaluation.held_out.order) if each.held_out
    ]
    shown, kind, baseline = (
        [each for each, _ in tested],
        phrases.score_kind(evaluation),
        tested[0][1].chance,
    )
    _, lows, highs = np.array([result.deciding for _, result in tested]).T
    # A distant baseline would squeeze the bars together.
    in_view = lows.min() - baseline < 2 * (highs.max() - lows.min())
    chance = phrases.score_writer(evaluation)(baseline)
    guess = words("legend.guess", score=chance)
    notes = [phrases.score(evaluation, each) for each in shown]
    axes = rows(view, shown, notes, words(f"axis.held_out.{kind}"), [guess] * bool(in_view))
    for row, (each, result) in enumerate(tested):
        style = view.line(each, marked=True)
        value, low, high = np.clip(result.deciding, LOWEST_SCORE, None)
        axes.plot([low, high], [row, row], color=style["color"], linewidth=2)
        axes.plot(value, row, color=style["color"], marker=style["marker"], markersize=8)
    if in_view:
        axes.plot([baseline] * len(shown), range(len(shown)), "|", color=INK, ms=9, label=guess)
    if kind == "classification":
        as_percent(axes, "x")
    remarks = [view.eta_remark()] * bool(evaluation.at_best_eta)
    remarks += [] if in_view else [words("remark.far_guess", score=chance)]
    yield Drawing(axes, shown, remarks=remarks + view.remarks(clipped=lows.min() < LOWEST_SCORE))
