"""The work: ReLU filters with max pooling, a softmax output, and plain descent on batches."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

import bp
from bp.arrays import Floats

ROWS, BATCH, ETA, CLASSES = 1024, 32, 0.001, 10


class Task(NamedTuple):
    side: int
    window: int
    filters: tuple[int, ...]
    pool: int

    def data(self) -> tuple[Floats, Floats]:
        """Like MNIST, four fifths of the pixels are blank. Speed does not depend on the rest."""
        random, shape = np.random.default_rng(0), (ROWS, self.side, self.side)
        images = random.random(shape) * (random.random(shape) < 0.2)
        return images, np.eye(CLASSES)[random.integers(CLASSES, size=ROWS)]


#: Each layer's matrix, with its thresholds in the first row.
Matrices = list[Floats]
#: Trains from the start for some epochs.
Trainer = Callable[[int], Matrices]


def with_bp(task: Task, eta: float = ETA) -> Trainer:
    data = task.data()
    keys: dict[str, Any] = {"window": task.window, "filters": task.filters, "pool": task.pool}
    keys |= {"connections": "shared", "hidden": (), "activation": "relu", "loss": "cross_entropy"}
    keys |= {"eta": eta, "batch_size": BATCH, "shuffle": False, "goal_mse": 0, "seeds": 1}

    def trainer(epochs: int) -> Matrices:
        runs = bp.train(*data, max_epochs=epochs, threads=1, **keys)
        return [matrix for matrix in runs.network.matrices(runs.parameters[0]) if matrix.size]

    return trainer
