"""The fair race: find a rule's best η on trial seeds, then time it on the reported ones."""

from collections.abc import Sequence

import numpy as np

from bp.engine.examples import Examples
from bp.engine.network import Floats, Network
from bp.engine.training import Group, Progress, Training
from bp.engine.tuning import FIRST_TRIAL_RUN
from bp.settings import Settings
from bp.study.records import Race

TRIAL_SEEDS = 16
MAX_REPORTED_SEEDS = 512


def run_race(
    network: Network,
    settings: Settings,
    examples: Examples,
    main: Group,
    etas: Sequence[float],
    threads: int,
    progress: Progress | None,
) -> Race:
    def epochs_to_goal(groups: list[Group]) -> Floats:
        runs = Training(network, settings, examples, groups).finish(threads, progress)
        return np.where(runs.solved, runs.epochs, np.inf).reshape(len(groups), -1)

    trial_runs = range(FIRST_TRIAL_RUN, FIRST_TRIAL_RUN + TRIAL_SEEDS)
    trials = epochs_to_goal([main._replace(runs=trial_runs, eta=eta) for eta in etas])
    if not np.isfinite(trials).any():
        return Race(etas=tuple(etas), trials=trials, best_eta=None, epochs=np.empty(0))
    # The lowest median wins. Where no η solves half its runs, the one that solves most does.
    best = etas[np.lexsort((np.isinf(trials).sum(axis=1), np.median(trials, axis=1)))[0]]
    reported_runs = range(min(settings.seeds, MAX_REPORTED_SEEDS))
    [epochs] = epochs_to_goal([main._replace(runs=reported_runs, eta=best)])
    return Race(etas=tuple(etas), trials=trials, best_eta=best, epochs=epochs)
