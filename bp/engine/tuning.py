"""`eta=auto`: chooses η by short trials on part of the training rows."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bp.arrays import Floats
from bp.engine.constants import ETA_FACTORS
from bp.engine.examples import Examples
from bp.engine.network import Network
from bp.engine.runs import Runs
from bp.engine.settings import MAX_SEEDS, Settings
from bp.engine.training import Group, Progress, Training

# Trials use run numbers that no reported run can have.
FIRST_TRIAL_RUN = MAX_SEEDS
MAX_TRIAL_ROWS = 5_000
# With fewer rows, a validation split is mostly noise, and the training error decides.
MIN_ROWS_TO_VALIDATE = 50
# Errors this close count as equal, and the quicker η wins.
TOLERANCE = 1.02


def with_eta(
    network: Network,
    settings: Settings,
    examples: Examples,
    groups: Sequence[Group],
    threads: int = 1,
    progress: Progress | None = None,
) -> list[Group]:
    """`groups`, each with the configured η, or the one that did best on a sample of its rows."""
    if settings.eta != "auto":
        return [group._replace(eta=settings.eta) for group in groups]
    runs = range(FIRST_TRIAL_RUN, FIRST_TRIAL_RUN + (3 if network.size < 1000 else 1))
    trials, sample = [], np.empty(0, np.int64)
    for group in groups:
        order = np.random.default_rng(settings.seed).permutation(group.rows + group.held)
        rows = group.first + order[:MAX_TRIAL_ROWS]
        validation = examples.validation[rows] & (len(rows) >= MIN_ROWS_TO_VALIDATE)
        held = int(validation.sum())
        typical = _typical_eta(settings, learned := len(rows) - held)
        trials += [Group(runs, len(sample), learned, held, typical * by) for by in ETA_FACTORS]
        sample = np.append(sample, rows[validation.argsort(kind="stable")])
    examples = examples.take(sample)
    stopping = replace(settings, early_stopping=True)
    result = Training(network, stopping, examples, trials).finish(threads, progress)

    shape = len(groups), len(ETA_FACTORS), len(runs)
    errors = _errors(result).clip(settings.goal_mse).reshape(shape).mean(-1)
    epochs = result.kept_epoch.reshape(shape).mean(-1)
    good = np.isfinite(errors) & (errors <= TOLERANCE * errors.min(axis=1, keepdims=True))
    best = np.where(good, epochs, np.inf).argmin(axis=1)
    return [
        group._replace(eta=float(f"{_typical_eta(settings, group.rows) * ETA_FACTORS[choice]:.3g}"))
        for group, choice in zip(groups, best, strict=True)
    ]


def _errors(trials: Runs) -> Floats:
    """The lowest validation error flatters a large, noisy η, so a late sample counts as much."""
    last_sample = trials.curve_epochs.searchsorted(trials.epochs, side="right") - 1
    late = trials.validation_curve[np.arange(len(trials)), last_sample]
    errors = np.where(np.isnan(late), trials.train_mse, (trials.validation_mse + late) / 2)
    return np.where(np.isnan(errors), np.inf, errors)


def _typical_eta(settings: Settings, rows: int) -> float:
    """The middle of the range tried, for inputs of about unit size."""
    if settings.rule in ("adam", "rprop"):
        return 0.003 if settings.rule == "adam" else 0.01
    batch = settings.rows_per_update(rows)
    for_the_mean = min(0.02 * batch, 0.5) * (1 - settings.alpha)
    # These rules outlive an η at which a linear output overshoots, but with saturated units.
    if settings.rule in ("adaptive", "bold_driver") and settings.output == "linear":
        for_the_mean /= 10
    # A sigmoid's slope, at most ¼, scales down the descent of the squared error.
    if settings.loss == "squared" and settings.output == "sigmoid":
        for_the_mean *= 5
    return for_the_mean if settings.reduction == "mean" else for_the_mean / batch
