"""The work that every contender does: one hidden layer of sigmoid units, in float64."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from benchmarks.datasets import Dataset, digits, synthetic, watermelon
from bp.arrays import Floats

GOAL_MSE = 0.001


class Layer(NamedTuple):
    """Networks × inputs × units, and networks × units. A bias is minus a threshold."""

    weights: Floats
    biases: Floats


@dataclass(frozen=True)
class Workload:
    """An update is η times the gradient summed over `batch` rows."""

    title: str
    data: Dataset
    hidden: int
    batch: int
    eta: float
    seeds: int = 1
    shuffle: bool = False
    goal_mse: float = 0.0
    #: bp.train can be given one network's starting weights only, for all its seeds.
    same_start: bool = False

    @property
    def sizes(self) -> tuple[int, int, int]:
        return self.data.inputs.shape[1], self.hidden, self.data.targets.shape[1]

    @property
    def accumulated(self) -> bool:
        return self.batch >= self.data.rows

    def flops_per_row(self) -> int:
        """In the matrix products: two for the first layer, and three for the second."""
        inputs, hidden, outputs = self.sizes
        return 2 * hidden * (2 * inputs + 3 * outputs)

    def as_users_run_it(self) -> Self:
        # The order of the rows makes no difference to an accumulated update.
        return replace(self, shuffle=not self.accumulated, goal_mse=GOAL_MSE)

    def starting_layers(self) -> list[Layer]:
        """Uniform within Glorot's range."""
        random, layers = np.random.default_rng(0), []
        for inputs, units in pairwise(self.sizes):
            reach = np.sqrt(6 / (inputs + units))
            drawn = random.uniform(-reach, reach, (self.seeds, inputs + 1, units))
            if self.same_start:
                drawn[1:] = drawn[0]
            layers.append(Layer(drawn[:, 1:].copy(), drawn[:, 0].copy()))
        return layers


def workloads() -> dict[str, Workload]:
    # Each η is a power of two, because FANN holds it in single precision.
    melons = Workload("watermelon 8-5-1, per row", watermelon(), hidden=5, batch=1, eta=2**-3)
    images = Workload("digits 64-64-10, per row", digits(), hidden=64, batch=1, eta=2**-3)
    return {
        "A": replace(melons, title=f"{melons.title}, 256 seeds", seeds=256),
        "B": replace(
            melons,
            title="watermelon, accumulated, 256 seeds",
            batch=melons.data.rows,
            seeds=256,
        ),
        "C": melons,
        "D": images,
        "E": replace(images, title="digits, batches of 32", batch=32, eta=2**-5),
        "F": replace(images, title="digits, accumulated", batch=images.data.rows, eta=2**-10),
        "G": Workload(
            "50,000 rows, 100-128-10, batches of 128",
            synthetic(rows=50_000, columns=100, classes=10),
            hidden=128,
            batch=128,
            eta=2**-7,
        ),
    }
