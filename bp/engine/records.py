"""The records and codes that Python and the compiled kernels share."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bp.arrays import Floats, Indices

if TYPE_CHECKING:
    from bp.engine.vector import Cells

Order = NDArray[np.uint32]
# Numba's view of one element of a structured array: fields read as attributes.
Record = Any
Records = NDArray[Any]

ACTIVATIONS = ("sigmoid", "tanh", "relu", "identity", "step", "softmax")
SIGMOID, TANH, RELU, IDENTITY, STEP, SOFTMAX = range(len(ACTIVATIONS))
RULES = ("perceptron", "gradient", "adaptive", "bold_driver", "rprop", "adam")
PERCEPTRON, GRADIENT, ADAPTIVE, BOLD_DRIVER, RPROP, ADAM = range(len(RULES))
# How many values a rule remembers for each weight. Momentum needs one as well.
MEMORIES = {"bold_driver": 1, "rprop": 2, "adam": 2}
STATUSES = ("running", "solved", "max_epochs", "early_stopped", "diverged")
RUNNING, SOLVED, MAX_EPOCHS, EARLY_STOPPED, DIVERGED = range(len(STATUSES))

# Arrays shaped like the weights: those, their summed descent, and a rule's own two memories.
WEIGHTS, DESCENT, FIRST, SECOND = range(4)
# Cells with a number for each network: η, the stop test's threshold, and an epoch's error sums.
GAUGES = 7
ETA, GOAL, MET_SQUARED, SQUARED, LOSS, HELD_SQUARED, HELD_LOSS = range(GAUGES)
CURVES = ("loss", "mse", "validation_mse", "eta")


def _record(whole: str, real: str = "") -> np.dtype[np.void]:
    fields = [(name, "i8") for name in whole.split()] + [(name, "f8") for name in real.split()]
    return np.dtype(fields)


# Positions count cells. `source`, `output` and `error` are within a row of the tile, and `source`
# is the dummy input just before the layer's inputs. `weights` is within a slot.
LAYER = _record("inputs units activation source output error weights pitch")
# One network's rows in the data, and its progress.
RUN = _record(
    "number first status epochs kept_epoch", "eta last_loss best_loss loss mse validation_mse"
)


class Recipe(NamedTuple):
    """Settings as numbers, for networks with `rows` training and `held` validation rows."""

    rule: int
    entropy: bool
    rows: int
    held: int
    #: A row and its hint twins.
    copies: int
    batch: int
    mean: bool
    #: Whether curves get a measuring pass of their own, or the error met while learning.
    exact_curves: bool
    seed: int
    max_epochs: int
    #: 0 never stops early.
    patience: int
    alpha: float
    raise_by: float
    lower_by: float
    decay: float
    hint_weight: float
    #: Sums of squared errors: a run is solved below the first, and has diverged at the second.
    goal: float
    runaway: float


class Map(NamedTuple):
    """Where things lie in a workspace, in cells; see layout.py."""

    slot: int
    gauges: int
    tile: int
    tile_rows: int
    #: The length of a row of the tile, and where in it the inputs and targets start.
    pitch: int
    inputs: int
    target: int
    spare: int
    spare_pitch: int
    #: 0 if the data is not staged.
    staged: int


class Wiring(NamedTuple):
    """A network in one layout. `places` has each parameter's cell in a slot."""

    map: Map
    layers: Records
    places: Indices
    #: The cell of each free weight that decays.
    decaying: Indices
    #: For a windowed first layer, a (cell, free parameter) row for each connection.
    links: Indices


class Task(NamedTuple):
    """Data, and where results go. Curves are sampled at the epochs in `marks`."""

    inputs: Floats
    targets: Floats
    marks: Indices
    runs: Records
    curves: Floats
    kept: Floats


class Block(NamedTuple):
    """Networks that train in step: `members` has each lane's run, `order` the shuffled rows."""

    memory: "Cells"
    wiring: Wiring
    task: Task
    recipe: Recipe
    members: Indices
    order: Order
