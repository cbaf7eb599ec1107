"""Ranks a data set's entries, and says which differences are more than chance."""

import math
from collections.abc import Mapping

import numpy as np

from bp.engine.network import Floats
from bp.study import statistics
from bp.study.estimates import Outcome, ScoreContest, SpeedContest

MAX_ENTRIES_IN_PAIRS = 10


def speed_contest(costs: Mapping[str, Floats]) -> SpeedContest | None:
    """None if nothing solved half its runs. Runs are paired by seed."""
    ranking = sorted(costs, key=lambda name: (np.median(costs[name]), np.isinf(costs[name]).mean()))
    if not ranking or math.isinf(np.median(costs[ranking[0]])):
        return None

    def paired(ours: str, theirs: str) -> tuple[Floats, Floats]:
        seeds = min(len(costs[ours]), len(costs[theirs]))
        return costs[ours][:seeds], costs[theirs][:seeds]

    # The leader was picked after the fact, so the allowance is for every pair.
    (leader, *others), pairs = ranking, math.comb(len(ranking), 2)
    factors = {
        name: statistics.speed_up(*paired(leader, name))
        for name in others
        if statistics.wins_detectably(*paired(leader, name), pairs)
    }
    # Winning most pairs by a hair need not move the median.
    behind = [name for name, factor in factors.items() if factor.low > 1]
    shown = ranking[:MAX_ENTRIES_IN_PAIRS]
    return SpeedContest(
        ranking=ranking,
        ties=[
            name for name in others if name not in behind and math.isfinite(np.median(costs[name]))
        ],
        enough_runs=statistics.enough_runs(len(costs[leader]), pairs),
        runner_up=behind[0] if behind else None,
        speed_up=factors[behind[0]] if behind else None,
        wins={
            a: {b: statistics.win_probability(*paired(a, b)) for b in shown if b != a}
            for a in shown
        },
    )


def score_contest(outcomes: Mapping[str, Outcome]) -> ScoreContest | None:
    tested = {label: each.held_out for label, each in outcomes.items() if each.held_out}
    if not tested:
        return None
    ranking = sorted(tested, key=lambda label: -tested[label].score.value)
    best, gains = tested[ranking[0]], {}
    for label in ranking[1:]:
        # Sweeping the split can test entries on different rows; only shared ones pair up.
        _, ours, theirs = np.intersect1d(best.rows, tested[label].rows, return_indices=True)
        if len(ours) > 1:
            gains[label] = statistics.score_gain(
                statistics.HeldOut(best.row_loss[ours], best.seed_scores),
                statistics.HeldOut(tested[label].row_loss[theirs], tested[label].seed_scores),
                math.comb(len(ranking), 2),
            )
    return ScoreContest(ranking=ranking, gains=gains)
