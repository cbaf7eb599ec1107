"""An entry's held-out score, with an interval that allows for rows, seeds and training rows."""

import math

import numpy as np

from bp.arrays import Floats
from bp.data.splits import units_of_evidence
from bp.study.evaluate import statistics
from bp.study.evaluate.estimates import Generalisation, TargetScore
from bp.study.evaluate.metrics import auc_errors, has_rare_class, rarest_class_units, task_metrics
from bp.study.train.preparation import Prepared
from bp.study.train.results import Trained


def generalisation(prepared: Prepared, trained: Trained) -> Generalisation | None:
    """None if no rows are held out, or if every network that was tested has diverged."""
    networks, mistakes, tested = trained.networks, trained.mistakes, prepared.tested
    sizes = np.array([len(split.test) for split in prepared.splits])
    if (networks.status[sizes > 0] == "diverged").all():
        return None
    seeds = networks.status.shape[1]
    draws = len(sizes) if prepared.source.protocol == "holdout" else 1

    def by_seed_and_draw(values: Floats) -> tuple[Floats, Floats]:
        by_seed = np.average(values[sizes > 0], axis=0, weights=sizes[sizes > 0])
        return by_seed, values.mean(axis=1) if draws > 1 else by_seed.mean(keepdims=True)

    labels, losses = prepared.table.labels[tested], mistakes.row_loss / seeds
    of_runs = [statistics.variance_of_mean(each) for each in by_seed_and_draw(networks.test_score)]
    units, targets = units_of_evidence(prepared.table, tested), []
    if prepared.table.info.schema.classes:
        score = statistics.accuracy(losses[:, 0], units, of_runs)
        baseline = np.bincount(labels[:, 0].astype(int)).max() / len(tested)
    else:
        score, baseline = statistics.r_squared(losses, labels, units, of_runs), 0.0
        for own, y in zip(losses.T[..., None], labels.T[..., None], strict=True):
            unit = float(abs(y).max()) or 1.0
            rmse = math.sqrt(own.mean()) * (float(np.std(y / unit)) or 1.0) * unit
            targets.append(TargetScore(statistics.r_squared(own, y, units, of_runs), rmse))
    rows, first, row_of, times_tested = np.unique_all(tested)
    seed_errors, draw_errors = by_seed_and_draw(networks.test_error)
    outputs, classes = trained.held_out_outputs, len(prepared.table.info.schema.classes)
    measures, errors, auc = task_metrics(outputs, labels, classes), mistakes.row_error / seeds, None
    confusion = mistakes.confusion / (seeds * draws)
    counts = (
        np.bincount(labels[:, 0].astype(int), minlength=classes) / draws if classes else np.empty(0)
    )
    with np.errstate(invalid="ignore"):
        recall = confusion.diagonal() / counts
    if classes:
        measures["balanced_accuracy"] = float(np.nanmean(recall))
    if classes and has_rare_class(labels):
        by_seed = auc_errors(outputs, labels, classes)
        errors, seed_errors = by_seed.mean(axis=0), by_seed.mean(axis=1)
        of_draws = statistics.variance_of_mean(
            draw_errors := np.array([each.mean() for each in np.array_split(errors, draws)])
        )
        variances = statistics.variance_of_mean(seed_errors), of_draws
        auc = statistics.auc(errors, units, rarest_class_units(labels, units), variances)
    return Generalisation(
        score=score,
        baseline=float(baseline),
        rows=rows,
        clusters=units[first],
        targets=targets,
        row_error=np.bincount(row_of, errors) / times_tested,
        row_mistakes=np.bincount(row_of, losses[:, 0]) / times_tested,
        seed_errors=seed_errors,
        draw_errors=draw_errors,
        first_predictions=trained.first_predictions[first],
        confusion=confusion,
        recall=recall,
        auc=auc,
        metrics=measures,
        importance=trained.importance,
        first_outputs=outputs[0, first],
        folds=np.repeat(np.arange(len(sizes)), sizes)[first],
    )
