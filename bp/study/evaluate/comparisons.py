"""Ranks a data set's entries, and says which differences are more than chance."""

import math
from collections.abc import Callable, Iterable, Mapping
from itertools import combinations, dropwhile, takewhile

import numpy as np
from msgspec.structs import replace

from bp.arrays import Floats, Mask
from bp.study.evaluate import statistics
from bp.study.evaluate.estimates import (
    Generalisation,
    Measure,
    Outcome,
    Pair,
    Ranking,
    SpeedComparison,
)

MAX_ENTRIES_IN_PAIRS = 10
# Epochs whose arithmetic differs by less than this factor count as equally dear.
SAME_COST = 1.2

#: Takes two labels. Gives a p-value, and whether the first of them is the better.
PairedTest = Callable[[str, str], tuple[float, bool]]


def _ranking(order: list[str], test: PairedTest) -> Ranking:
    """Every pair is tested. Against the leader alone, an erratic leader would tie with all."""
    pairs = list(combinations(order, 2))
    results = [test(*pair) for pair in pairs]
    passed = statistics.significant([p_value for p_value, _ in results])
    beaten_by: dict[str, list[str]] = {label: [] for label in order}
    tested = []
    for pair, (p_value, first_wins), differ in zip(pairs, results, passed, strict=True):
        better, worse = pair if first_wins else pair[::-1]
        beaten_by[worse] += [better] * bool(differ)
        tested.append(Pair(*pair, p_value, better if differ else None))
    # An unbeaten entry that ranks below a beaten one is only too erratic to judge.
    unbeaten_first = dropwhile(lambda label: beaten_by[label], order)
    best = list(takewhile(lambda label: not beaten_by[label], unbeaten_first))
    return Ranking(order, best, beaten_by, tested)


def measure_of_speed(outcomes: Iterable[Outcome]) -> Measure:
    """Entries that never reach the goal have no say, as they are last by either measure."""
    costs = [each.epoch_operations for each in outcomes if each.ever_solves]
    return "operations" if costs and max(costs) > SAME_COST * min(costs) else "epochs"


def compare_reliability(solved: Mapping[str, Mask]) -> Ranking:
    """Ranks by the share of solved runs. Runs are paired by seed."""

    def test(better: str, worse: str) -> tuple[float, bool]:
        seeds = min(len(solved[better]), len(solved[worse]))
        return statistics.mcnemar_test(solved[better][:seeds], solved[worse][:seeds])

    return _ranking(sorted(solved, key=lambda label: -solved[label].mean()), test)


def compare_speeds(costs: Mapping[str, Floats]) -> SpeedComparison | None:
    """None if nothing solved half its runs. Runs are paired by seed."""

    def paired(ours: str, theirs: str) -> tuple[Floats, Floats]:
        seeds = min(len(costs[ours]), len(costs[theirs]))
        return costs[ours][:seeds], costs[theirs][:seeds]

    medians = {label: float(statistics.median_cost(own)) for label, own in costs.items()}
    order = sorted(costs, key=lambda label: (medians[label], np.isinf(costs[label]).mean()))
    ranking = _ranking(order, lambda *pair: statistics.rank_difference_test(*paired(*pair)))
    best = [label for label in ranking.best if math.isfinite(medians[label])]
    if not best:
        return None
    leader, shown = best[0], order[:MAX_ENTRIES_IN_PAIRS]
    runner_up = next((label for label in order if leader in ranking.beaten_by[label]), None)
    return SpeedComparison(
        ranking=replace(ranking, best=best),
        enough_runs=statistics.enough_runs(len(costs[leader]), math.comb(len(order), 2)),
        runner_up=runner_up,
        speed_up=statistics.speed_up(*paired(leader, runner_up)) if runner_up else None,
        wins={
            a: {b: statistics.win_probability(*paired(a, b)) for b in shown if b != a}
            for a in shown
        },
        runner_up_slower=float(np.less(*paired(leader, runner_up)).mean()) if runner_up else 0.0,
    )


def compare_scores(tested: Mapping[str, Generalisation]) -> Ranking | None:
    """Ranks by held-out score. One entry beats another if its errors are detectably smaller too."""

    def test(better: str, worse: str) -> tuple[float, bool]:
        ours, theirs = tested[better], tested[worse]
        # Sweeping the split can test entries on different rows; only shared ones pair up.
        _, in_ours, in_theirs = np.intersect1d(ours.rows, theirs.rows, return_indices=True)
        by_row = theirs.row_error[in_theirs] - ours.row_error[in_ours]
        if len(by_row) < 2 or by_row.mean() <= 0:
            return 1.0, True
        variances = [statistics.variance_of_mean(by_row, ours.clusters[in_ours])]
        for name in "seed_errors", "draw_errors":
            first, second = getattr(ours, name), getattr(theirs, name)
            if len(first) == len(second):
                variances.append(statistics.variance_of_mean(second - first))
            else:
                variances += map(statistics.variance_of_mean, (first, second))
        return statistics.t_test(float(by_row.mean()), variances), True

    order = sorted(tested, key=lambda label: -tested[label].deciding.value)
    return _ranking(order, test) if tested else None
