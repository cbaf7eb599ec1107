"""Ranks a data set's entries, and says which differences are more than chance."""

import math
from collections.abc import Callable, Mapping
from itertools import combinations, dropwhile, takewhile

import numpy as np

from bp.arrays import Floats
from bp.study.evaluate import statistics
from bp.study.evaluate.estimates import Generalisation, Ranking, SpeedComparison

MAX_ENTRIES_IN_PAIRS = 10

#: Takes two labels. Gives a p-value, and whether the first of them is the better.
PairedTest = Callable[[str, str], tuple[float, bool]]


def _ranking(order: list[str], test: PairedTest) -> Ranking:
    """Every pair is tested. Against the leader alone, an erratic leader would tie with all."""
    pairs = list(combinations(order, 2))
    results = [test(*pair) for pair in pairs]
    passed = statistics.significant([p_value for p_value, _ in results])
    beaten_by: dict[str, list[str]] = {label: [] for label in order}
    for (first, second), (_, first_wins), differ in zip(pairs, results, passed, strict=True):
        if differ:
            beaten_by[second if first_wins else first].append(first if first_wins else second)
    # An unbeaten entry that ranks below a beaten one is only too erratic to judge.
    unbeaten_first = dropwhile(lambda label: beaten_by[label], order)
    best = list(takewhile(lambda label: not beaten_by[label], unbeaten_first))
    return Ranking(order, best, beaten_by)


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
        ranking=Ranking(order, best, ranking.beaten_by),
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
