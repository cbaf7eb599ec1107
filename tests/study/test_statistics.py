import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import r2_score

from bp.study import statistics
from bp.study.contests import speed_contest

TRIALS = 400


def costs(random, runs=60, scale=1.0, failures=0.15):
    epochs = np.ceil(scale * random.lognormal(6, 0.6, runs))
    return np.where(random.random(runs) < failures, np.inf, epochs)


def coverage(intervals, truth):
    return np.mean([low <= truth <= high for _, low, high in intervals])


@pytest.mark.parametrize(("successes", "trials"), [(0, 100), (12, 17), (95, 100), (1, 1)])
def test_wilson_matches_scipy(successes, trials):
    theirs = stats.binomtest(successes, trials).proportion_ci(method="wilson")
    assert statistics.wilson(successes, trials)[1:] == pytest.approx(theirs)


@pytest.mark.parametrize("runs", [6, 17, 100])
def test_median_interval_matches_scipy(runs):
    sample = np.random.default_rng(runs).random(runs)
    assert statistics.median(sample)[1:] == tuple(stats.quantile_test(sample).confidence_interval())


def test_unsolved_runs_count_in_the_median():
    assert statistics.median(np.array([1, 2, np.inf, np.inf, np.inf])).value == np.inf
    assert statistics.median(np.array([1, 2, 9, np.inf, np.inf])).value == 9


@pytest.mark.parametrize(
    ("wins", "losses"), [(5, 0), (6, 0), (60, 40), (61, 39), (70, 30), (3, 20)]
)
@pytest.mark.parametrize("comparisons", [1, 10])
def test_sign_test_matches_scipy(wins, losses, comparisons):
    ours = np.repeat([0, 2, 1], [wins, losses, 7])
    significant = stats.binomtest(wins, wins + losses).pvalue < 0.05 / comparisons
    verdict = statistics.wins_detectably(ours, np.ones(len(ours)), comparisons)
    assert verdict == (significant and wins > losses)


def test_speed_up_matches_scipys_bootstrap():
    random = np.random.default_rng(0)
    pair = costs(random, 200, failures=0), costs(random, 200, 3, failures=0)
    theirs = stats.bootstrap(
        pair,
        lambda a, b, axis: np.median(b, axis) / np.median(a, axis),
        paired=True,
        method="percentile",
        rng=random,
    )
    assert statistics.speed_up(*pair)[1:] == pytest.approx(theirs.confidence_interval, rel=0.02)


def test_score_gain_on_one_seed_is_a_paired_t_interval():
    ours, theirs = np.random.default_rng(0).random((2, 17))
    gain = statistics.score_gain(*(statistics.HeldOut(x, np.ones(1)) for x in (ours, theirs)), 1)
    assert gain[1:] == pytest.approx(stats.ttest_rel(theirs, ours).confidence_interval())


def test_intervals_cover_at_their_stated_rate():
    random = np.random.default_rng(1)
    pairs = [(costs(random), costs(random, scale=2)) for _ in range(TRIALS)]
    ours, theirs = costs(random, 10**6), costs(random, 10**6, 2)
    wins = (ours < theirs).mean() + (ours == theirs).mean() / 2
    rates = [
        coverage([statistics.wilson(np.isfinite(a).sum(), len(a)) for a, _ in pairs], 0.85),
        coverage([statistics.median(a) for a, _ in pairs], np.median(ours)),
        coverage([statistics.win_probability(*pair) for pair in pairs], wins),
        coverage([statistics.speed_up(*pair) for pair in pairs], 2),
    ]
    assert rates == pytest.approx([0.955] * 4, abs=0.035)


def test_r_squared_matches_scikit_learn_and_covers():
    random, estimates = np.random.default_rng(2), []
    for _ in range(TRIALS):
        predictions, noise = random.normal(size=(2, 150))
        y = predictions + noise
        estimates.append(statistics.r_squared(noise**2 / y.var(), y))
    assert estimates[-1].value == pytest.approx(r2_score(y, predictions))
    assert coverage(estimates, 0.5) == pytest.approx(0.95, abs=0.035)


def test_identical_variants_are_rarely_declared_different():
    random = np.random.default_rng(3)
    contests = [speed_contest({name: costs(random) for name in "abcde"}) for _ in range(TRIALS)]
    assert np.mean([contest.runner_up is not None for contest in contests]) <= 0.05

    def held_out(difficulty):
        wrong = random.random((10, len(difficulty))) < difficulty * random.uniform(0.5, 1, (10, 1))
        return statistics.HeldOut(wrong.mean(axis=0), 1 - wrong.mean(axis=1))

    gains = [
        statistics.score_gain(held_out(d), held_out(d), 1) for d in random.random((TRIALS, 80))
    ]
    assert coverage(gains, 0) >= 0.93


def test_a_real_difference_is_found_and_a_twin_is_not():
    random = np.random.default_rng(4)
    quick = costs(random)
    contest = speed_contest({"slow": costs(random, scale=10), "quick": quick, "twin": quick.copy()})
    assert (contest.ranking[0], contest.ties, contest.runner_up) == ("quick", ["twin"], "slow")
    assert contest.wins["quick"]["twin"].value == 0.5
