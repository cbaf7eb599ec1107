"""Intervals against SciPy and scikit-learn, and by simulation. Every simulation is seeded."""

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import r2_score

from bp.study.evaluate import statistics
from bp.study.train.race import best_trial
from tests.study.simulation import costs

TRIALS = 600
LEAST_COVERAGE = 0.93


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for _, low, high in intervals])


@pytest.mark.parametrize(("successes", "trials"), [(0, 100), (12, 17), (95, 100), (1, 1)])
def test_a_proportion_matches_scipy(successes, trials):
    theirs = stats.binomtest(successes, trials).proportion_ci()
    assert statistics.proportion(successes / trials, trials)[1:] == pytest.approx(theirs)


@pytest.mark.parametrize(
    ("epochs", "median"),
    [([1, 2, np.inf, np.inf, np.inf], np.inf), ([1, 2, 9, np.inf, np.inf], 9), ([1, 2, 4, 9], 3)],
)
def test_unsolved_runs_count_in_the_median(epochs, median):
    assert statistics.median(np.array(epochs)).value == median


def test_half_of_the_runs_solved_is_enough_for_a_median():
    assert statistics.median(np.array([*range(1, 26), *[np.inf] * 25])).value == 25


def test_the_best_eta_has_to_be_reliable_but_need_not_be_perfect():
    slow, erratic, quick = [2600] * 16, [100] * 9 + [np.inf] * 7, [1300] * 14 + [np.inf] * 2
    assert best_trial(np.array([slow, erratic, quick])) == 2
    assert best_trial(np.array([[1] + [np.inf] * 15, erratic])) == 1


def test_holm_passes_tests_until_one_fails():
    level = statistics.TEST_LEVEL
    p_values = [level / 2.1, level / 3.1, level * 1.1]
    assert statistics.significant(p_values).tolist() == [True, True, False]
    assert not statistics.significant([level / 2.9, level / 2.1, level / 1.1]).any()


def test_one_source_of_variance_gives_the_paired_t_test():
    ours, theirs = np.random.default_rng(0).random((2, 17))
    p_value = statistics.t_test(
        (ours - theirs).mean(), [statistics.variance_of_mean(ours - theirs)]
    )
    assert p_value == pytest.approx(stats.ttest_rel(ours, theirs).pvalue)


@pytest.mark.parametrize("runs", [10, 40])
def test_intervals_over_runs_cover(runs):
    random = np.random.default_rng(1)
    pairs = [(costs(random, runs), costs(random, runs, 2)) for _ in range(TRIALS // 2)]
    ours, theirs = costs(random, 10**6), costs(random, 10**6, 2)
    wins = (ours < theirs).mean() + (ours == theirs).mean() / 2
    rates = [
        coverage([statistics.proportion(np.isfinite(a).mean(), runs) for a, _ in pairs], 0.85),
        coverage([statistics.median(a) for a, _ in pairs], np.median(ours)),
        coverage([statistics.win_probability(*pair) for pair in pairs], wins),
        coverage([statistics.speed_up(*pair) for pair in pairs], 2),
    ]
    assert min(rates) >= LEAST_COVERAGE


@pytest.mark.parametrize("rows", [10, 30, 150])
@pytest.mark.parametrize("errors", ["normal", "laplace"])
def test_r_squared_matches_scikit_learn_and_covers(rows, errors):
    random, estimates = np.random.default_rng(2), []
    for _ in range(TRIALS):
        predictions = random.normal(size=rows)
        noise = (
            random.normal(size=rows) if errors == "normal" else random.laplace(0, 0.5**0.5, rows)
        )
        y = (predictions + noise)[:, None]
        estimates.append(statistics.r_squared(noise[:, None] ** 2 / y.var(), y, np.arange(rows)))
    assert estimates[-1].value == pytest.approx(r2_score(y, predictions))
    assert coverage(estimates, 0.5) >= LEAST_COVERAGE


@pytest.mark.parametrize(("clusters", "copies"), [(10, 1), (50, 1), (10, 10), (50, 10)])
@pytest.mark.parametrize("truth", [0.5, 0.9])
def test_accuracy_covers_even_if_rows_are_copies(clusters, copies, truth):
    random, ids = np.random.default_rng(3), np.arange(clusters).repeat(copies)
    mistakes = (random.random((TRIALS, clusters)) > truth).astype(float)
    estimates = [statistics.accuracy(each[ids], ids) for each in mistakes]
    assert coverage(estimates, truth) >= LEAST_COVERAGE
