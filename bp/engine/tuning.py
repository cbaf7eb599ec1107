"""Settles the keys that are `auto`. η is chosen here, by trials on part of the training rows."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bp.arrays import Floats
from bp.engine.contract import apply_rule, kept_by
from bp.engine.decay_search import with_weight_decay
from bp.engine.examples import Examples, Group
from bp.engine.runs import Runs
from bp.engine.settings import FIRST_TRIAL_RUN, Settings
from bp.engine.training import Progress, Training
from bp.nn.ensemble import member_of
from bp.nn.network import Network

# The trials use these multiples of a typical η.
ETA_FACTORS = (0.1, 0.3, 1.0, 3.0, 10.0)
PROBE_STEPS = 100
SMALL_WORK = 100_000
MAX_TRIAL_ROWS = 5_000
# With fewer rows, a validation split is mostly noise, and the training error decides.
MIN_ROWS_TO_VALIDATE = 50
# Errors this close count as equal, and the quicker η wins.
TOLERANCE = 1.02


def tuned(
    network: Network,
    settings: Settings,
    examples: Examples,
    groups: Sequence[Group],
    threads: int = 1,
    progress: Progress | None = None,
) -> list[Group]:
    """`groups`, each with its η and weight decay. Trials train one member of an ensemble."""
    network, settings = member_of(network, settings.ensemble), replace(settings, ensemble=1)
    decay = settings.weight_decay
    groups = [g._replace(weight_decay=1 / g.rows if decay == "auto" else decay) for g in groups]
    groups = _with_eta(network, settings, examples, groups, threads, progress)
    if decay == "auto":
        return with_weight_decay(network, settings, examples, groups, threads, progress)
    return groups


def _with_eta(
    network: Network,
    settings: Settings,
    examples: Examples,
    groups: Sequence[Group],
    threads: int = 1,
    progress: Progress | None = None,
) -> list[Group]:
    """`groups`, each with the configured η, or the one that did best on a sample of its rows."""
    if not settings.uses("eta"):
        return list(groups)
    if settings.eta != "auto":
        return [group._replace(eta=settings.eta) for group in groups]
    # On few rows one trial is noisy, and three are cheap.
    count = 3 if network.size * groups[0].rows < SMALL_WORK else 1
    runs = range(FIRST_TRIAL_RUN, FIRST_TRIAL_RUN + count)
    trials, sample, gain = [], np.empty(0, np.int64), _gain(settings)
    for group in groups:
        rows = group.sample(settings.seed, MAX_TRIAL_ROWS)
        validation = examples.validation[rows] & (len(rows) >= MIN_ROWS_TO_VALIDATE)
        validation_count = int(validation.sum())
        typical = _typical_eta(settings, gain, learned := len(rows) - validation_count)
        trials += [
            Group(runs, len(sample), learned, validation_count, typical * by, group.weight_decay)
            for by in ETA_FACTORS
        ]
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
        group._replace(
            eta=float(f"{_typical_eta(settings, gain, group.rows) * ETA_FACTORS[choice]:.3g}")
        )
        for group, choice in zip(groups, best, strict=True)
    ]


def _errors(trials: Runs) -> Floats:
    """A large η is noisy, so its minimum is too optimistic. Average it with a late error."""
    last_sample = trials.curve_epochs.searchsorted(trials.epochs, side="right") - 1
    late = trials.validation_curve[np.arange(len(trials)), last_sample]
    errors = np.where(np.isnan(late), trials.train_mse, (trials.validation_mse + late) / 2)
    return np.where(np.isnan(errors), np.inf, errors)


def _gain(settings: Settings) -> float | None:
    """How many times a plain step the rule takes down a steady slope, as momentum does.

    It is None if the step does not depend on the slope's steepness, as with Adam.
    """
    function, slopes = settings.rule_function, np.array([[0.01, 1.0]])
    kept, changes = {name: np.zeros_like(slopes) for name in kept_by(function)}, []
    with np.errstate(all="ignore"):
        for step in range(1, PROBE_STEPS + 1):
            given = {
                "gradient": slopes,
                "weight": 0,
                "eta": 1,
                "loss": 1,
                "step": step,
                "epoch": 1,
                "max_epochs": settings.max_epochs,
            }
            change, kept = apply_rule(function, given, kept, settings.rule_keys)
            changes.append(abs(change * np.ones_like(slopes))[0])
    (_, before), (gentle, steep) = changes[-2:]
    if steep < 10 * gentle:
        return None
    return float(steep) if abs(steep - before) < 0.01 * steep else 1.0


def _typical_eta(settings: Settings, gain: float | None, rows: int) -> float:
    """The middle of the range tried, for inputs of about unit size."""
    if gain is None:
        return 0.01 if settings.batch_size == "full" else 0.003
    batch = settings.rows_per_update(rows)
    for_the_mean = min(0.02 * batch, 0.5) / gain
    # These rules outlive an η at which a linear output overshoots, but with saturated units.
    if settings.rule in ("adaptive", "bold_driver") and settings.output == "linear":
        for_the_mean /= 10
    # A sigmoid's slope, at most ¼, scales down the descent of the squared error.
    if settings.loss == "squared" and settings.output == "sigmoid":
        for_the_mean *= 5
    return for_the_mean if settings.reduction == "mean" else for_the_mean / batch
