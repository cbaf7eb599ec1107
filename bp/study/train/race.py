"""The fair race: find a rule's best η on trial seeds, then time it on the reported ones."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from bp.arrays import Floats
from bp.engine.examples import Examples, Group
from bp.engine.settings import FIRST_TRIAL_RUN, Settings
from bp.engine.training import Progress, Training
from bp.nn.network import Network
from bp.study.train.results import (
    MAX_RACED_SEEDS,
    RACE_TRIAL_SEEDS,
    Race,
    epochs_to_goal,
    trial_epochs,
)

# An η is reliable enough if it solves this share of what the most reliable one does.
NEARLY = 0.75
SCREENING_SEEDS = 8


def run_race(
    network: Network,
    settings: Settings,
    examples: Examples,
    main: Group,
    etas: Sequence[float],
    threads: int,
    progress: Progress | None,
) -> Race:
    def costs(groups: list[Group], budget: int) -> Floats:
        runs = Training(network, replace(settings, max_epochs=budget), examples, groups).finish(
            threads, progress
        )
        return epochs_to_goal(runs.status, runs.epochs).reshape(len(groups), -1)

    # An η that never succeeds costs the most, so one that fails on the first seeds is dropped.
    trials = np.full((len(etas), RACE_TRIAL_SEEDS), np.inf)
    hopeful = np.arange(len(etas))
    for first, stop in (0, SCREENING_SEEDS), (SCREENING_SEEDS, RACE_TRIAL_SEEDS):
        runs = range(FIRST_TRIAL_RUN + first, FIRST_TRIAL_RUN + stop)
        if groups := [main._replace(runs=runs, eta=etas[index]) for index in hopeful.tolist()]:
            trials[hopeful, first:stop] = costs(groups, trial_epochs(settings))
        hopeful = np.flatnonzero(np.isfinite(trials).any(axis=1))
    if not np.isfinite(trials).any():
        return Race(etas=tuple(etas), trials=trials, best_eta=None, epochs=np.empty(0))
    best = etas[best_trial(trials)]
    reported_runs = range(min(settings.seeds, MAX_RACED_SEEDS))
    [epochs] = costs([main._replace(runs=reported_runs, eta=best)], settings.max_epochs)
    return Race(etas=tuple(etas), trials=trials, best_eta=best, epochs=epochs)


def best_trial(costs: Floats) -> int:
    """Which η has the lowest median, among those that are nearly as reliable as any.

    The median alone would favour an η that is quick when it works, but fails half of the time.
    """
    solved = np.isfinite(costs).sum(axis=1)
    unreliable = solved < NEARLY * solved.max()
    return int(np.lexsort((-solved, np.median(costs, axis=1), unreliable))[0])
