"""`weight_decay=auto`: chooses λ by cross-validation within the training rows."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bp.arrays import Floats
from bp.engine.examples import Examples, Group
from bp.engine.prediction import predict
from bp.engine.settings import FIRST_TRIAL_RUN, Settings
from bp.engine.training import Progress, Training
from bp.nn.network import Network

#: The values of λ · rows that are tried. That product suits a table of any length.
NETWORK_STRENGTHS = np.geomspace(0.03, 15, 5)
LINEAR_STRENGTHS = np.geomspace(0.01, 300, 8)
MAX_TRIAL_ROWS = 4000
# Folds are added until about this many rows have been held back.
ENOUGH_VALIDATION_ROWS = 250


def with_weight_decay(
    network: Network,
    settings: Settings,
    examples: Examples,
    groups: Sequence[Group],
    threads: int,
    progress: Progress | None,
) -> list[Group]:
    """`groups`, each with the λ whose networks predicted its held-back rows best."""
    strengths = NETWORK_STRENGTHS if len(network.shapes) > 1 else LINEAR_STRENGTHS
    trials, validation_sets, samples, start = [], [], [], 0
    for index, group in enumerate(groups):
        rows, validated = group.sample(settings.seed, MAX_TRIAL_ROWS), 0
        for fold in range(examples.fold[rows].max() + 1):
            in_fold = examples.fold[rows] == fold
            if validated < ENOUGH_VALIDATION_ROWS and in_fold.any() and not in_fold.all():
                runs, count = (
                    range(FIRST_TRIAL_RUN + fold, FIRST_TRIAL_RUN + fold + 1),
                    (~in_fold).sum(),
                )
                trials += [Group(runs, start, count, 0, group.eta, s / count) for s in strengths]
                validation_sets.append((index, examples.take(rows[in_fold])))
                samples.append(rows[~in_fold])
                start, validated = start + count, validated + in_fold.sum()
    errors = np.zeros((len(groups), len(strengths)))
    if trials:
        plain = replace(settings, early_stopping=False, goal_mse=0.0)
        sample, last = examples.take(np.concatenate(samples)), np.array([settings.max_epochs])
        runs_done = Training(network, plain, sample, trials, last).finish(threads, progress)
        by_fold = runs_done.parameters.reshape(len(validation_sets), len(strengths), -1)
        for (index, validation), parameters in zip(validation_sets, by_fold, strict=True):
            misses = (
                predict(network, parameters, validation.inputs[:, 0]) - validation.targets
            ) ** 2
            errors[index] += np.average(misses.sum(axis=2), 1, validation.weights) * misses.shape[1]
    return [
        group._replace(
            weight_decay=float(f"{_best_strength(strengths, own, group.rows) / group.rows:.3g}")
        )
        for group, own in zip(groups, errors, strict=True)
    ]


def _best_strength(strengths: Floats, errors: Floats, rows: int) -> float:
    """An average on a log scale, in which a lower error counts for far more.

    On few rows the very lowest error is partly luck, so near misses count too.
    """
    errors = np.nan_to_num(errors, nan=1e300).clip(1e-300, 1e300)
    weights = (errors.min() / errors) ** np.clip(rows / 8, 12, 100)
    return float(np.exp(np.average(np.log(strengths), weights=weights)))
