"""Trains runs again to watch them learn. A run depends only on its seed, so it is the same run."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bp.arrays import Floats
from bp.engine.settings import Settings
from bp.engine.training import Training
from bp.nn.network import Network
from bp.study.train.fitting import examples_for
from bp.study.train.preparation import Prepared
from bp.study.train.results import Trained


@dataclass(frozen=True)
class History:
    """The main runs of one entry."""

    prepared: Prepared
    settings: Settings
    trained: Trained

    @cached_property
    def network(self) -> Network:
        return self.prepared.network(self.settings)

    def last_epoch(self, seed: int) -> int:
        """The epoch of the weights that the run ended with, or the one before it diverged."""
        networks = self.trained.networks
        diverged = networks.status[0, seed] == "diverged"
        return int(networks.epochs[0, seed] - 1 if diverged else networks.kept_epoch[0, seed])

    def stages(self, seed: int, count: int, by_time: float) -> list[int]:
        """Up to `count` epochs from the run's start to its end, closer where its error moves fast.

        `by_time` is how much the logarithm of the epoch counts beside the error's movement.
        """
        last, epochs = self.last_epoch(seed), self.trained.curve_epochs
        if not len(epochs := epochs[epochs < last]):
            return sorted({0, last})
        errors = np.nan_to_num(self.trained.main.mse_curve[seed, : len(epochs)])
        moved = np.cumsum(abs(np.diff(errors, prepend=errors[0])))
        progress = moved / (moved[-1] or 1) + by_time * np.log(epochs) / np.log(last)
        marks = progress[-1] * np.arange(1, count - 1) / (count - 1)
        return sorted({0, *epochs[progress.searchsorted(marks)].tolist(), last})

    def parameters(self, seeds: range, epochs: Sequence[int]) -> Floats:
        """Epochs × seeds × parameters."""
        prepared, networks = self.prepared, self.trained.networks
        examples, [group] = examples_for(prepared, prepared.splits[:1], self.settings, seeds)
        chosen = {key: getattr(networks, key)[0, seeds[0]] for key in ("eta", "weight_decay")}
        training, history = (
            Training(self.network, self.settings, examples, [group._replace(**chosen)]),
            [],
        )
        for epoch in epochs:
            training.advance(epoch)
            history.append(training.parameters)
        return np.array(history)

    def of_run(self, seed: int, epochs: Sequence[int]) -> Floats:
        """Epochs × parameters."""
        if list(epochs) == [self.trained.networks.kept_epoch[0, seed]]:
            return self.trained.main.parameters[seed : seed + 1]
        return self.parameters(range(seed, seed + 1), epochs)[:, 0]
