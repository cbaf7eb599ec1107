"""A training job: one variant, one block of seeds, every split of a data set."""

from collections.abc import Sequence

import numpy as np

from bp.arrays import Floats
from bp.engine.examples import Examples, Group, arranged
from bp.engine.prediction import NO_CLASS
from bp.engine.runs import Runs
from bp.engine.settings import Settings
from bp.engine.training import Progress, Training
from bp.engine.tuning import with_eta
from bp.errors import InputError
from bp.storage.cache_keys import rule_digest
from bp.study.plan.jobs import TrainingJob
from bp.study.train.preparation import Prepared, Split
from bp.study.train.race import run_race
from bp.study.train.results import MainRuns, Mistakes, Networks, Race, Trained
from bp.study.train.scoring import bounded, predict_labels, row_losses


def examples_for(
    prepared: Prepared, splits: Sequence[Split], settings: Settings, runs: range
) -> tuple[Examples, list[Group]]:
    """The splits' encoded training rows one after another, and a group of `runs` on each."""
    parts, groups, first = [], [], 0
    for split in splits:
        inputs = split.encoder.inputs(prepared.table.values[split.train])
        targets = split.encoder.targets(prepared.table.labels[split.train], settings.output)
        own = Examples(inputs[:, None], targets, prepared.validation(split, settings))
        own, held = arranged(settings, own, prepared.source.image, settings.validates)
        parts.append(own)
        groups.append(Group(runs, first, len(own.targets) - held, held))
        first += len(own.targets)
    return Examples(*map(np.concatenate, zip(*parts, strict=True))), groups


def train(
    prepared: Prepared, job: TrainingJob, threads: int = 1, progress: Progress | None = None
) -> Trained:
    settings, seeds = job.settings, range(job.first, job.stop)
    if rule_digest(settings) != job.rule:
        raise InputError(f"the rule {settings.rule} was edited during the run; run again")
    network = prepared.network(settings)
    examples, groups = examples_for(prepared, prepared.splits, settings, seeds)
    groups = with_eta(network, settings, examples, groups, threads, progress)
    runs = Training(network, settings, examples, groups).finish(threads, progress)
    race = None
    if job.race_etas:
        race = run_race(network, settings, examples, groups[0], job.race_etas, threads, progress)
    return _scored(prepared, settings, runs, race)


def _scored(prepared: Prepared, settings: Settings, runs: Runs, race: Race | None) -> Trained:
    table, tested, main = prepared.table, prepared.tested, prepared.splits[0]
    classes, shape = len(table.info.schema.classes), (len(prepared.splits), -1)
    parameters = runs.parameters.reshape(*shape, runs.network.size)
    seeds = parameters.shape[1]

    predictions = np.hstack(
        [
            predict_labels(runs.network, own, split.encoder, table.values[split.test])
            for split, own in zip(prepared.splits, parameters, strict=True)
        ]
    )
    losses = row_losses(predictions, table.labels[tested], classes > 0)
    errors = bounded(losses, classes > 0)
    ends = np.cumsum([len(split.test) for split in prepared.splits])[:-1]
    learned = prepared.learned(main, settings)
    fitted = predict_labels(runs.network, parameters[0], main.encoder, table.values[learned])
    confusion = np.zeros((classes, classes), np.int64)
    if classes:
        pairs = (table.labels[tested] * classes + predictions)[predictions != NO_CLASS]
        confusion = np.bincount(pairs.astype(int), minlength=classes**2).reshape(classes, classes)

    per_network = set(Networks.__struct_fields__) - {"test_score", "test_error"}
    return Trained(
        networks=Networks(
            **{key: getattr(runs, key).reshape(shape) for key in per_network},
            test_score=1 - np.array([_mean(own) for own in np.split(losses, ends, axis=1)]),
            test_error=np.array([_mean(own) for own in np.split(errors, ends, axis=1)]),
        ),
        main=MainRuns(
            parameters=parameters[0],
            mse_curve=runs.mse_curve[:seeds],
            validation_curve=runs.validation_curve[:seeds],
            eta_curve=runs.eta_curve[:seeds],
            train_score=1 - _mean(row_losses(fitted, table.labels[learned], classes > 0)),
            predicts_one_class=(fitted == fitted[:, :1]).all(axis=(1, 2))
            & (fitted[:, 0, 0] != NO_CLASS)
            & (classes > 0),
        ),
        mistakes=Mistakes(
            row_loss=losses.sum(axis=0), row_error=errors.sum(axis=0), confusion=confusion
        ),
        curve_epochs=runs.curve_epochs,
        first_predictions=predictions[0],
        race=race,
    )


def _mean(losses: Floats) -> Floats:
    """Each network's mean, or NaN if it has no rows."""
    if not losses.size:
        return np.full(len(losses), np.nan)
    return np.asarray(losses.reshape(len(losses), -1).mean(axis=1))
