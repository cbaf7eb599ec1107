"""An entry's held-out score, with an interval that allows for rows, seeds and training rows."""

import numpy as np

from bp.engine.network import Floats
from bp.study import statistics
from bp.study.estimates import Generalisation
from bp.study.preparation import Prepared
from bp.study.records import Trained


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
    if prepared.table.reading.schema.classes:
        score = statistics.accuracy(losses, prepared.clusters[tested], of_runs)
        baseline = np.bincount(labels.astype(int)).max() / len(tested)
    else:
        clusters, baseline = prepared.clusters[tested], 0.0
        score = statistics.r_squared(losses[:, None], labels[:, None], clusters, of_runs)
    rows, first, row_of, times_tested = np.unique_all(tested)
    seed_errors, draw_errors = by_seed_and_draw(networks.test_error)
    return Generalisation(
        score=score,
        baseline=float(baseline),
        rows=rows,
        clusters=prepared.clusters[rows],
        row_error=np.bincount(row_of, mistakes.row_error) / times_tested / seeds,
        seed_errors=seed_errors,
        draw_errors=draw_errors,
        first_predictions=trained.first_predictions[first],
        confusion=mistakes.confusion / (seeds * draws),
    )
