"""Scores that suit the task, beside accuracy and R²."""

from collections.abc import Iterator

import numpy as np
from scipy import stats
from sklearn import metrics

from bp.arrays import Floats, Indices, Mask

# A class is rare if it has less than this part of an even share of the rows.
RARE = 0.4


def task_metrics(outputs: Floats, labels: Floats, classes: int) -> dict[str, float]:
    """Means over the seeds in `outputs`. A single numeric target has RMSE and MAE."""
    if labels.shape[1] > 1:
        return {}
    if not classes:
        unit = float(abs(labels).max()) or 1.0
        pairs = [(labels / unit, (own / unit).clip(-1e100, 1e100)) for own in outputs]
        scores = {"rmse": metrics.root_mean_squared_error, "mae": metrics.mean_absolute_error}
        return {
            name: unit * float(np.mean([f(*pair) for pair in pairs])) for name, f in scores.items()
        }
    aucs = [
        metrics.roc_auc_score(is_member, scores)
        for is_member, column in _each_against_the_rest(labels, classes)
        for scores in outputs[:, :, column]
    ]
    return {"auc": float(np.mean(aucs))} if aucs else {}


def has_rare_class(labels: Floats) -> bool:
    """Accuracy hardly notices such a class. One with a single row cannot be scored at all."""
    counts = np.unique_counts(labels).counts
    counts = counts[counts > 1]
    return len(counts) > 1 and bool(counts.min() < RARE * counts.mean())


def auc_errors(outputs: Floats, labels: Floats, classes: int) -> Floats:
    """Seeds × rows, with a mean of 1 − AUC and the variance of that mean (DeLong et al., 1988).

    A row's error is the share of the other side's rows that it is ranked wrongly against.
    """
    errors = []
    for is_member, column in _each_against_the_rest(labels, classes):
        ranks, wrong = stats.rankdata(outputs[:, :, column], axis=1), np.empty(outputs.shape[:2])
        for side in is_member, ~is_member:
            below = (ranks[:, side] - stats.rankdata(ranks[:, side], axis=1)) / (~side).sum()
            share = 1 - below if side is is_member else below
            mean = share.mean(axis=1, keepdims=True)
            wrong[:, side] = mean + (share - mean) / side.mean()
        errors.append(wrong)
    return np.asarray(np.mean(errors, axis=0))


def rarest_class_units(labels: Floats, units: Indices) -> int:
    """How many independent pieces of evidence the rarest class that can be scored has."""
    members = (is_member for is_member, _ in _each_against_the_rest(labels, int(labels.max()) + 1))
    return min(len(np.unique(units[side])) for member in members for side in (member, ~member))


def _each_against_the_rest(labels: Floats, classes: int) -> Iterator[tuple[Mask, int]]:
    for column in range(classes == 2, classes):
        if 1 < (is_member := labels[:, 0] == column).sum() < len(labels):
            yield is_member, column
