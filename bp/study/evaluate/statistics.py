"""Intervals and paired tests. An unsolved run's cost is infinite, and is never dropped."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

from bp.arrays import Floats, Indices
from bp.study.evaluate.estimates import Estimate

ALPHA = 0.05
# Speed and held-out scores are both compared, so each gets half of the 5% of false claims allowed.
TEST_LEVEL = ALPHA / 2
RESAMPLES = 2000
MAX_RUNS_FOR_EXACT_TEST = 50

#: One source of uncertainty: its variance, and the degrees of freedom that this was estimated with.
Variance = tuple[float, float]


def proportion(share: float, trials: float) -> Estimate:
    """Clopper and Pearson's interval. Unlike `stats.binomtest`, it takes fractional counts."""
    hits, misses = share * trials, (1 - share) * trials
    low = stats.beta.ppf(ALPHA / 2, hits, misses + 1) if hits > 0 else 0.0
    high = stats.beta.isf(ALPHA / 2, hits + 1, misses) if misses > 0 else 1.0
    return Estimate(float(share), float(low), float(high))


def median_cost(costs: Floats, axis: int = -1) -> Floats:
    """The median. If exactly half of the runs are solved, it is the slowest of that half."""
    usual = np.median(costs, axis)
    return np.where(np.isinf(usual), np.quantile(costs, 0.5, axis, method="inverted_cdf"), usual)


def median(costs: Floats) -> Estimate:
    """With the interval between two order statistics. Under six runs there is none."""
    low, high = stats.quantile_test(costs).confidence_interval(1 - ALPHA)
    return Estimate(float(median_cost(costs)), float(low), float(high))


def win_probability(ours: Floats, theirs: Floats) -> Estimate:
    """How often our run costs less than its pair, a tie counting half."""
    return proportion((ours < theirs).mean() + (ours == theirs).mean() / 2, len(ours))


def speed_up(ours: Floats, theirs: Floats) -> Estimate:
    """Their median cost over ours, with a paired bootstrap interval."""

    def ratio(first: Floats, second: Floats, axis: int = -1) -> Floats:
        ratios = median_cost(second, axis) / median_cost(first, axis)
        return np.where(np.isnan(ratios), 1.0, ratios)

    with np.errstate(invalid="ignore"):
        resampled = stats.bootstrap(
            (ours, theirs),
            ratio,
            paired=True,
            n_resamples=RESAMPLES,
            batch=20,
            method="percentile",
            rng=0,
        ).bootstrap_distribution
        # SciPy's own interval interpolates, which an infinite ratio does not allow.
        low, high = np.quantile(resampled, [ALPHA / 2, 1 - ALPHA / 2], method="inverted_cdf")
        return Estimate(float(ratio(ours, theirs)), float(low), float(high))


def rank_difference_test(ours: Floats, theirs: Floats) -> tuple[float, bool]:
    """The two-sided p-value for paired costs, and whether ours are the lower.

    This is Wilcoxon's signed-rank test on the ranks of all the costs (Kornbrot, 1990). With ranks,
    an unsolved run is simply the slowest.
    """
    differences = np.subtract(*stats.rankdata([theirs, ours]).reshape(2, -1))
    differences = differences[differences != 0]
    if not len(differences):
        return 1.0, False
    method = "exact" if len(differences) <= MAX_RUNS_FOR_EXACT_TEST else "asymptotic"
    lead = stats.rankdata(abs(differences)) @ np.sign(differences)
    return float(stats.wilcoxon(differences, method=method).pvalue), bool(lead > 0)


def mcnemar_test(ours: NDArray[np.bool_], theirs: NDArray[np.bool_]) -> tuple[float, bool]:
    """The exact two-sided p-value for paired successes, and whether ours are the more."""
    wins, losses = int((ours & ~theirs).sum()), int((theirs & ~ours).sum())
    return min(1.0, 2 * float(special.bdtr(min(wins, losses), wins + losses, 0.5))), wins > losses


def significant(p_values: Sequence[float]) -> NDArray[np.bool_]:
    """Which of several tests pass, by Holm's correction for their number."""
    order, passed = np.argsort(p_values), np.zeros(len(p_values), bool)
    below = np.take(p_values, order) < TEST_LEVEL / np.arange(len(order), 0, -1)
    passed[order] = np.logical_and.accumulate(below)
    return passed


def enough_runs(runs: int, comparisons: int) -> bool:
    """Whether winning on every seed would be significant."""
    return 2 * 0.5**runs < TEST_LEVEL / max(1, comparisons)


def variance_of_mean(values: Floats, clusters: Indices | None = None) -> Variance:
    """Values in one cluster may be alike, so only the clusters' totals count as independent."""
    residuals = values - values.mean()
    if clusters is not None:
        residuals = np.bincount(np.unique(clusters, return_inverse=True)[1], residuals)
    count = len(residuals)
    if count < 2:
        return 0.0, 1
    return float(residuals @ residuals) * count / (count - 1) / len(values) ** 2, count - 1


def t_test(difference: float, variances: Sequence[Variance]) -> float:
    """The two-sided p-value for a difference with several sources of uncertainty, rows first."""
    variance, freedom = _combined(variances)
    if variance == 0:
        # Every row or cluster shows the same difference, so a sign test is all there is to do.
        return float(0.5 ** variances[0][1]) if difference else 1.0
    return float(2 * stats.t.sf(abs(difference) / math.sqrt(variance), freedom))


def accuracy(mistakes: Floats, clusters: Indices, of_runs: Sequence[Variance] = ()) -> Estimate:
    """The share of right answers, with the interval for as many independent rows as they are worth.

    That effective sample size follows Korn and Graubard (1998). It is never below the number
    of clusters, if they are of one size. `of_runs` is what other seeds or training rows would add.
    """
    share, sizes = 1 - float(mistakes.mean()), np.unique(clusters, return_counts=True)[1]
    rows = float(len(mistakes) ** 2 / (sizes @ sizes))
    clustered, freedom = variance_of_mean(mistakes, clusters)
    if clustered > 0 and sizes.max() > 1:
        design_effect = max(1.0, clustered / variance_of_mean(mistakes)[0])
        few_clusters = (stats.norm.isf(ALPHA / 2) / stats.t.isf(ALPHA / 2, freedom)) ** 2
        rows = max(rows, len(mistakes) / design_effect * few_clusters)
    if 0 < share < 1:
        rows = 1 / (1 / rows + sum(variance for variance, _ in of_runs) / (share * (1 - share)))
    return proportion(share, rows)


def auc(errors: Floats, clusters: Indices, rarest: int, of_runs: Sequence[Variance]) -> Estimate:
    """With the interval of a proportion of the same variance. `rarest` counts the rarest class."""
    share = float(np.clip(1 - errors.mean(), 0, 1))
    variance = sum(each for each, _ in (variance_of_mean(errors, clusters), *of_runs))
    few = (stats.norm.isf(ALPHA / 2) / stats.t.isf(ALPHA / 2, max(1, rarest - 1))) ** 2
    # The variance is at most that of a proportion over the rarest class's rows.
    rows = share * (1 - share) / variance * few if variance > 0 else 0
    return proportion(share, max(rarest, rows))


def r_squared(
    losses: Floats, labels: Floats, clusters: Indices, of_runs: Sequence[Variance] = ()
) -> Estimate:
    """The mean R² over the targets, with a t interval for log(1 − R²) by the delta method.

    Both arrays are rows × targets, and a loss is a squared error over the target's variance.
    """
    unexplained, shrunk = float(losses.mean()), labels / abs(labels).max(axis=0).clip(1e-300)
    if unexplained == 0:
        return Estimate(1.0, 1.0, 1.0)
    deviations = (shrunk - shrunk.mean(axis=0)) ** 2 / shrunk.var(axis=0).clip(1e-300)
    influence = (losses - losses.mean(axis=0) * deviations).mean(axis=1) / unexplained
    variance, freedom = variance_of_mean(influence, clusters)
    # A small sample often lacks the rare, large errors. In simulations this factor restores the
    # interval's coverage from ten rows up, also where the errors are skewed.
    of_rows = variance * (1 + 4 / math.sqrt(freedom + 1)), freedom
    variance, freedom = _combined([of_rows, *((v / unexplained**2, f) for v, f in of_runs)])
    factor = math.exp(stats.t.isf(ALPHA / 2, freedom) * math.sqrt(variance))
    return Estimate(1 - unexplained, 1 - unexplained * factor, 1 - unexplained / factor)


def _combined(variances: Sequence[Variance]) -> Variance:
    """The sum of independent variances, with Satterthwaite's degrees of freedom."""
    total = sum(variance for variance, _ in variances)
    if total == 0:
        return 0.0, 1
    return total, 1 / sum((variance / total) ** 2 / freedom for variance, freedom in variances)
