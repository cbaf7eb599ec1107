"""A training job: one variant, one block of seeds, every split of a data set."""

from collections.abc import Sequence

import numpy as np

from bp.engine.examples import Examples, with_hints
from bp.engine.network import Floats
from bp.engine.runs import Runs
from bp.engine.training import Group, Progress, Training
from bp.engine.tuning import with_eta
from bp.settings import Settings
from bp.study.plan import TrainingJob
from bp.study.preparation import Prepared, Split
from bp.study.race import run_race
from bp.study.records import MainRuns, Mistakes, Networks, Race, Trained
from bp.study.scoring import NO_ANSWER, answers, row_losses


def examples_for(
    prepared: Prepared, splits: Sequence[Split], settings: Settings, runs: range
) -> tuple[Examples, list[Group]]:
    """The splits' encoded training rows one after another, and a group of `runs` on each."""
    parts, groups, first = [], [], 0
    for split in splits:
        rows, held = prepared.arranged(split, settings)
        inputs = split.encoder.inputs(prepared.table.values[rows])
        targets = split.encoder.targets(prepared.table.labels[rows, 0], settings.output)
        parts.append(with_hints(settings, inputs, targets, prepared.source.image, held))
        groups.append(Group(runs, first, len(parts[-1].targets) - held, held))
        first += len(parts[-1].targets)
    return Examples(*map(np.concatenate, zip(*parts, strict=True))), groups


def train(
    prepared: Prepared, job: TrainingJob, threads: int = 1, progress: Progress | None = None
) -> Trained:
    settings, seeds = job.settings, range(job.first, job.stop)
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

    predictions = np.empty((seeds, len(tested)))
    columns = [tested.searchsorted(split.test) for split in prepared.splits]
    for split, own, where in zip(prepared.splits, parameters, columns, strict=True):
        predictions[:, where] = answers(runs.network, own, split.encoder, table.values[split.test])
    losses = row_losses(predictions, table.labels[tested, 0], classes > 0)
    rows, held = prepared.arranged(main, settings)
    learned = rows[: len(rows) - held]
    fitted = answers(runs.network, parameters[0], main.encoder, table.values[learned])
    confusion = np.zeros((classes, classes), np.int64)
    if classes:
        pairs = (table.labels[tested, 0] * classes + predictions)[predictions != NO_ANSWER]
        confusion = np.bincount(pairs.astype(int), minlength=classes**2).reshape(classes, classes)

    per_network = set(Networks.__struct_fields__) - {"test_score"}
    return Trained(
        networks=Networks(
            **{key: getattr(runs, key).reshape(shape) for key in per_network},
            test_score=np.array([_score(losses[:, where]) for where in columns]),
        ),
        main=MainRuns(
            parameters=parameters[0],
            mse_curve=runs.mse_curve[:seeds],
            validation_curve=runs.validation_curve[:seeds],
            eta_curve=runs.eta_curve[:seeds],
            train_score=_score(row_losses(fitted, table.labels[learned, 0], classes > 0)),
            test_score=_score(losses),
            predicts_one_class=(fitted == fitted[:, :1]).all(axis=1)
            & (fitted[:, 0] != NO_ANSWER)
            & (classes > 0),
        ),
        mistakes=Mistakes(
            row_loss=losses.sum(axis=0),
            confusion=confusion,
        ),
        curve_epochs=runs.curve_epochs,
        first_predictions=predictions[0],
        race=race,
    )


def _score(losses: Floats) -> Floats:
    return 1 - losses.mean(axis=1) if losses.size else np.full(len(losses), np.nan)
