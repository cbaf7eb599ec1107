"""Trains a population by Levenberg–Marquardt.

Nearly all of its time goes on JᵀJ and on solving for the step. NumPy's linear algebra already does
those at full speed, for a stack of networks at once, so nothing is compiled.
"""

import math
from collections.abc import Callable
from functools import partial
from itertools import chain
from types import SimpleNamespace

import numpy as np

from bp.arrays import Floats, Indices
from bp.engine import cost
from bp.engine.population import Population
from bp.engine.runs import MAX_EPOCHS, RUNNING, STALLED
from bp.engine.state import LOGGED
from bp.engine.stopping import KEPT_NUMBERS, judge
from bp.nn import backprop, losses, rules
from bp.nn.least_squares import normal_equations

# The constants of MATLAB's trainlm. Above the largest μ no step lowers the error: the run stalls.
MU_FACTOR, SMALLEST_MU, LARGEST_MU = 10, 1e-20, 1e10
# J is formed for this many numbers at a time.
MAX_FLOATS = 250_000
# Between rounds Python reports progress and notices Ctrl-C.
ROUND_OPERATIONS, MAX_ROUND_EPOCHS = 1e9, 100


class DampedTrainer:
    """Each epoch raises a run's μ until its step lowers the error, and then lowers μ again."""

    def __init__(self, runs: Population) -> None:
        network, count = runs.network, len(runs.rows)
        cost.check_second_order(network, int(runs.rows.max()))
        self._runs, self._operations = runs, np.zeros(count)
        self.mu = np.full(count, float(runs.settings.rule_keys["mu"]))
        self._weights, self._kept = runs.joined("weights"), runs.joined("weights")
        for name, flat in ("weights", self._weights), ("kept", self._kept):
            runs.arrays[name] = list(chain(*network.split(flat)))  # views, which stay up to date
        self._tile = max(1, MAX_FLOATS // (network.sizes[-1] * network.size))

    def operations(self) -> Floats:
        return self._operations

    def next_round(self, until: int, threads: int) -> tuple[list[Callable[[], None]], int]:
        """A call for each block of the runs that go on, and the epoch that they will reach."""
        runs, blocks, work = self._runs, [], 0.0
        for members in runs.running():
            rows = int(runs.rows[members[0]])
            most = max(
                1, min(self._tile // max(rows, runs.network.size), -(-len(members) // threads))
            )
            blocks += np.split(members, range(most, len(members), most))
            work += len(members) * cost.second_order_epoch(runs.network, rows)
        stop = min(until, runs.done + min(MAX_ROUND_EPOCHS, math.ceil(ROUND_OPERATIONS / work)))
        return [partial(self._train_block, members, stop) for members in blocks], stop

    @np.errstate(all="ignore")
    def _train_block(self, members: Indices, until: int) -> None:
        runs, named = self._runs, self._runs.named
        if not runs.done:
            errors = self._errors(members, self._weights[members])
            named["loss"][members], named["squared"][members] = errors
        for epoch in range(runs.done + 1, until + 1):
            self._step(members)
            self._review(members, epoch)
            if not len(members := members[named["status"][members] == RUNNING]):
                return

    def _step(self, members: Indices) -> None:
        named, network, rows = self._runs.named, self._runs.network, self._runs.rows[members[0]]
        weights, decay = (
            self._weights[members],
            rows * named["decay"][members, None] * network.is_weight,
        )
        gradient, curvature = (
            losses.decay_gradient(weights, decay),
            decay[..., None] * np.eye(network.size),
        )
        for start in range(0, rows, self._tile):
            tile = self._examples(members, start, min(rows, start + self._tile))
            slope, bend = normal_equations(network, weights, *tile)
            gradient, curvature = gradient + slope, curvature + bend
        self._operations[members] += cost.second_order_epoch(network, int(rows))
        while len(members):
            trial = weights + _changes(gradient, curvature, self.mu[members])
            loss, squared = self._errors(members, trial)
            self._operations[members] += cost.second_order_attempt(network, int(rows))
            lower = loss < named["loss"][members]
            moved = members[lower]
            self._weights[moved] = trial[lower]
            named["loss"][moved], named["squared"][moved] = loss[lower], squared[lower]
            mu = self.mu[members] * np.where(lower, 1 / MU_FACTOR, MU_FACTOR)
            self.mu[members] = mu.clip(SMALLEST_MU)
            again = ~lower & (mu <= LARGEST_MU)
            members, weights, gradient, curvature = (
                each[again] for each in (members, weights, gradient, curvature)
            )

    def _review(self, members: Indices, epoch: int) -> None:
        runs, named = self._runs, self._runs.named
        if runs.validation_rows[members[0]]:
            errors = self._errors(members, self._weights[members], validating=True)
            named["validation_loss"][members], named["validation_squared"][members] = errors
        run = SimpleNamespace(**dict(zip(named, runs.numbers[members].T, strict=True)))
        stalled = self.mu[members] > LARGEST_MU
        solved, diverged = run.squared < run.goal, ~(run.squared < run.runaway)
        status, keep = judge(run, epoch, solved, diverged, stalled | (epoch == run.max_epochs))
        named["status"][members] = np.where(stalled & (status == MAX_EPOCHS), STALLED, status)
        named["epochs"][members], kept = epoch, members[keep]
        self._kept[kept], named["kept_epoch"][kept] = self._weights[kept], epoch
        for old, new in KEPT_NUMBERS.items():
            named[old][kept] = named[new][kept]
        for point in np.flatnonzero(runs.log_epochs == epoch):
            runs.curves[members, point] = np.column_stack([getattr(run, name) for name in LOGGED])

    def _errors(
        self, members: Indices, weights: Floats, validating: bool = False
    ) -> tuple[Floats, Floats]:
        """The mean E_k, and Σ (ŷ − y)²."""
        runs, network = self._runs, self._runs.network
        start, count = 0, runs.rows[members[0]]
        if validating:
            start, count = count, runs.validation_rows[members[0]]
        x, y, row_weights = self._examples(members, start, start + count)
        y_hat = backprop.forward(network.layers, network.split(weights), x)[-1]
        total = (row_weights * losses.squared_error(y_hat, y)).reshape(len(x), -1).sum(axis=1)
        decay = runs.named["decay"][members] * (not validating)
        return total / count + losses.decay_penalty(
            weights * network.is_weight, decay, 1
        ), 2 * total

    def _examples(self, members: Indices, start: int, stop: int) -> tuple[Floats, Floats, Floats]:
        runs = self._runs
        rows = runs.first[members, None] + np.arange(start, stop)
        weights = np.ones(rows.shape) if runs.row_weights is None else runs.row_weights[rows]
        return runs.inputs[rows, 0], runs.targets[rows], weights[..., None]


def _changes(gradient: Floats, curvature: Floats, mu: Floats) -> Floats:
    """Each network's step, or NaN where μ is too small for its equations to have one solution."""
    try:
        return rules.levenberg_marquardt(gradient, curvature, mu=mu[:, None, None])
    except np.linalg.LinAlgError:
        if len(mu) == 1:
            return np.full_like(gradient, np.nan)
        alone = zip(gradient[:, None], curvature[:, None], mu[:, None], strict=True)
        return np.concatenate([_changes(*each) for each in alone])
