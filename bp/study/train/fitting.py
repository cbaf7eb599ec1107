"""A training job: one variant, one block of seeds, every split of a data set."""

from collections.abc import Callable, Sequence

import numpy as np

from bp.arrays import Floats
from bp.engine.examples import Examples, Group, arranged
from bp.engine.prediction import NO_CLASS
from bp.engine.runs import Runs
from bp.engine.settings import Settings
from bp.engine.training import Progress, Training
from bp.engine.tuning import tuned
from bp.errors import InputError
from bp.storage.cache_keys import rule_digest
from bp.study.plan.jobs import TrainingJob
from bp.study.train.importance import permutation_importance
from bp.study.train.preparation import Prepared, Split
from bp.study.train.race import run_race
from bp.study.train.results import DETAILED_SEEDS, MainRuns, Mistakes, Networks, Race, Trained
from bp.study.train.scoring import bounded, predict_labels, predict_outputs, row_losses


def examples_for(
    prepared: Prepared, splits: Sequence[Split], settings: Settings, runs: range
) -> tuple[Examples, list[Group]]:
    """The splits' encoded training rows one after another, and a group of `runs` on each."""
    parts, groups, first = [], [], 0
    for split in splits:
        inputs = split.encoder.inputs(prepared.table.values[split.train])
        targets = split.encoder.targets(prepared.table.labels[split.train], settings.output)
        own = Examples(
            inputs[:, None],
            targets,
            prepared.validation(split, settings),
            prepared.inner_folds(split, settings.seed),
        )
        own, validation_count = arranged(settings, own, prepared.source.image, settings.validates)
        parts.append(own)
        groups.append(Group(runs, first, len(own.targets) - validation_count, validation_count))
        first += len(own.targets)
    return Examples(*map(np.concatenate, zip(*(part[:-1] for part in parts), strict=True))), groups


def train(
    prepared: Prepared, job: TrainingJob, threads: int = 1, progress: Progress | None = None
) -> Trained:
    settings, seeds = job.settings, range(job.first, job.stop)
    if rule_digest(settings) != job.rule:
        raise InputError(f"the rule {settings.rule} was edited during the run; run again")
    network = prepared.network(settings)
    examples, groups = examples_for(prepared, prepared.splits, settings, seeds)
    groups = tuned(network, settings, examples, groups, threads, progress)
    runs = Training(network, settings, examples, groups).finish(threads, progress)
    race = None
    if job.race_etas:
        race = run_race(network, settings, examples, groups[0], job.race_etas, threads, progress)
    return _scored(prepared, job, runs, race)


def _scored(prepared: Prepared, job: TrainingJob, runs: Runs, race: Race | None) -> Trained:
    settings = job.settings
    table, tested, main = prepared.table, prepared.tested, prepared.splits[0]
    classes, shape = len(table.info.schema.classes), (len(prepared.splits), -1)
    parameters = runs.parameters.reshape(*shape, runs.network.size)
    seeds = parameters.shape[1]

    def on_test_rows(predict: Callable[..., Floats], count: int) -> Floats:
        pairs = zip(prepared.splits, parameters[:, :count], strict=True)
        return np.hstack(
            [predict(runs.network, own, s.encoder, table.values[s.test]) for s, own in pairs]
        )

    predictions = on_test_rows(predict_labels, seeds)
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
        held_out_outputs=on_test_rows(predict_outputs, max(0, DETAILED_SEEDS - job.first)),
        importance=permutation_importance(prepared, runs.network, parameters[:, 0])
        if job.explains
        else np.empty(0),
        first_predictions=predictions[0],
        race=race,
    )


def _mean(losses: Floats) -> Floats:
    """Each network's mean, or NaN if it has no rows."""
    if not losses.size:
        return np.full(len(losses), np.nan)
    return np.asarray(losses.reshape(len(losses), -1).mean(axis=1))
