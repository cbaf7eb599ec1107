"""When a run stops, and which of its weights are kept. Each value here belongs to one run."""

from typing import Any

import numpy as np

from bp.engine.runs import DIVERGED, EARLY_STOPPED, MAX_EPOCHS, RUNNING, SOLVED

#: The numbers that are put aside with the kept weights, and those that they are copied from.
KEPT_NUMBERS = {
    "best_loss": "validation_loss",
    "kept_loss": "loss",
    "kept_squared": "squared",
    "kept_validation_squared": "validation_squared",
}


def judge(run: Any, epoch: Any, solved: Any, diverged: Any, final: Any) -> tuple[Any, Any]:
    """The run's status after `epoch`, and whether its present weights are the ones to keep."""
    status = np.where(solved, SOLVED, np.where(final, MAX_EPOCHS, RUNNING))
    stops_early = run.patience > 0
    improved = (run.validation_loss < run.best_loss) | (run.kept_epoch == 0)
    # Without an improvement the best weights are earlier ones, and those had not met the goal.
    gives_up = stops_early & ~improved & (solved | (epoch - run.kept_epoch >= run.patience))
    status = np.where(diverged, DIVERGED, np.where(gives_up, EARLY_STOPPED, status))
    keep = np.where(stops_early, improved, status != RUNNING)
    running = run.status == RUNNING
    return np.where(running, status, run.status), np.logical_and(keep, running & ~diverged)
