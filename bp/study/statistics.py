"""Intervals and paired comparisons. An unsolved run's cost is infinite, and is never dropped."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, ndtri, stdtrit

from bp.engine.network import Floats, Indices
from bp.study.estimates import Estimate

ALPHA = 0.05
RESAMPLES = 2000
# Resamples are drawn in batches of about this many numbers, whatever the sample's size.
BATCH_NUMBERS = 2_000_000


def wilson(successes: float, trials: int) -> Estimate:
    z, p = float(ndtri(1 - ALPHA / 2)), successes / trials
    shrink = 1 + z * z / trials
    centre = (p + z * z / (2 * trials)) / shrink
    half = z * math.sqrt(p * (1 - p) / trials + (z / (2 * trials)) ** 2) / shrink
    return Estimate(p, min(p, max(0.0, centre - half)), max(p, min(1.0, centre + half)))


def median(costs: Floats) -> Estimate:
    """With the interval between two order statistics. Under six runs there is none."""
    ordered, count = np.sort(costs), len(costs)
    outside = int((bdtr(np.arange(count), count, 0.5) <= ALPHA / 2).sum())
    if outside == 0:
        return Estimate(float(np.median(costs)), math.nan, math.nan)
    return Estimate(float(np.median(costs)), float(ordered[outside - 1]), float(ordered[-outside]))


def win_probability(ours: Floats, theirs: Floats) -> Estimate:
    """How often our run costs less than its pair, a tie counting half."""
    outcomes = np.array([(ours < theirs).mean(), (ours == theirs).mean(), (ours > theirs).mean()])
    points = np.array([1.0, 0.5, 0.0])
    if outcomes[0] == 1 or outcomes[2] == 1:
        # Every resample of a clean sweep is one too, so the bootstrap would claim certainty.
        return wilson(outcomes[0] * len(ours), len(ours))
    resampled = np.random.default_rng(0).multinomial(len(ours), outcomes, RESAMPLES) / len(ours)
    return _with_percentiles(outcomes @ points, resampled @ points)


def speed_up(ours: Floats, theirs: Floats) -> Estimate:
    """Their median cost over ours, with a paired bootstrap interval."""

    def ratio(rows: Indices) -> Floats:
        with np.errstate(invalid="ignore"):
            ratios = np.median(theirs[rows], axis=-1) / np.median(ours[rows], axis=-1)
        return np.where(np.isnan(ratios), 1.0, ratios)

    return _bootstrap(ratio, len(ours))


def wins_detectably(ours: Floats, theirs: Floats, comparisons: int) -> bool:
    """An exact two-sided sign test, with Bonferroni's allowance for making many comparisons."""
    wins, losses = int((ours < theirs).sum()), int((ours > theirs).sum())
    return wins > losses and 2 * float(bdtr(losses, wins + losses, 0.5)) < ALPHA / comparisons


def enough_runs(runs: int, comparisons: int) -> bool:
    """Whether even winning every pair would pass the sign test."""
    return wins_detectably(np.zeros(runs), np.ones(runs), max(1, comparisons))


def r_squared(row_loss: Floats, labels: Floats) -> Estimate:
    """R² with a bootstrap interval over rows. `row_loss` is squared error over the variance."""
    shrunk = labels / (abs(labels).max() or 1.0)
    standard = (shrunk - shrunk.mean()) / (shrunk.std() or 1.0)

    def score(rows: Indices) -> Floats:
        variance = standard[rows].var(axis=-1)
        return np.asarray(1 - row_loss[rows].mean(axis=-1) / np.where(variance > 0, variance, 1))

    return _bootstrap(score, len(labels))


class HeldOut(NamedTuple):
    """A variant's mean loss on each held-out row, and its score on each seed."""

    row_loss: Floats
    seed_scores: Floats


def score_gain(ours: HeldOut, theirs: HeldOut, comparisons: int) -> Estimate:
    """Our held-out score less theirs, with a t interval that allows for rows and for seeds."""
    by_row = theirs.row_loss - ours.row_loss
    seeds = min(len(ours.seed_scores), len(theirs.seed_scores))
    by_seed = ours.seed_scores[:seeds] - theirs.seed_scores[:seeds]
    parts = [
        (each.var(ddof=1) / len(each), len(each) - 1) for each in (by_row, by_seed) if len(each) > 1
    ]
    variance, gain = sum(part for part, _ in parts), float(by_row.mean())
    if variance == 0:
        return Estimate(gain, min(gain, 0.0), max(gain, 0.0))
    freedom = 1 / sum((part / variance) ** 2 / own for part, own in parts)  # Satterthwaite
    half = float(stdtrit(freedom, 1 - ALPHA / comparisons / 2)) * math.sqrt(variance)
    return Estimate(gain, gain - half, gain + half)


def _bootstrap(statistic: Callable[[Indices], Floats], count: int) -> Estimate:
    random, batch = np.random.default_rng(0), max(1, BATCH_NUMBERS // count)
    resamples = RESAMPLES if count <= 10_000 else RESAMPLES // 10
    sizes = [min(batch, resamples - done) for done in range(0, resamples, batch)]
    values = [statistic(random.integers(count, size=(size, count))) for size in sizes]
    return _with_percentiles(statistic(np.arange(count)), np.concatenate(values))


def _with_percentiles(value: Floats, resampled: Floats) -> Estimate:
    low, high = np.quantile(resampled, [ALPHA / 2, 1 - ALPHA / 2], method="inverted_cdf")
    return Estimate(float(value), float(low), float(high))
