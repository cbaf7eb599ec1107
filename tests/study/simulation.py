"""Simulated results, whose truth is known."""

import numpy as np

from bp.study.evaluate import statistics
from bp.study.evaluate.estimates import Generalisation


def costs(random, runs=60, scale=1.0, failures=0.15, spread=0.6):
    """Epochs to the goal: log-normal, and infinite for a run that fails."""
    epochs = np.ceil(scale * random.lognormal(6, spread, runs))
    return np.where(random.random(runs) < failures, np.inf, epochs)


def held_out(random, chance_of_mistake, seeds=10, luck=0.2):
    """A classifier's held-out results. `luck` is how much its seeds differ."""
    rows = np.arange(len(chance_of_mistake))
    chances = chance_of_mistake * random.uniform(1 - luck, 1 + luck, (seeds, 1))
    wrong = (random.random(chances.shape) < chances).astype(float)
    return Generalisation(
        score=statistics.accuracy(wrong.mean(axis=0), rows),
        baseline=0.5,
        targets=[],
        recall=np.ones(2),
        auc=None,
        metrics={},
        importance=np.empty(0),
        row_mistakes=wrong[0],
        first_outputs=wrong[0],
        folds=rows,
        rows=rows,
        clusters=rows,
        row_error=wrong.mean(axis=0),
        seed_errors=wrong.mean(axis=1),
        draw_errors=wrong.mean(keepdims=True)[0],
        first_predictions=wrong[0],
        confusion=np.zeros((2, 2)),
    )
