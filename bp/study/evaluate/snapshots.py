"""What single networks look like as they learn, as plain numbers for the report to draw."""

import msgspec
import numpy as np
from numpy.typing import NDArray

from bp.arrays import Floats


class Frame(msgspec.Struct, frozen=True):
    """A two-input network at one epoch, on the unit square."""

    epoch: int
    #: Each class's outlines, and the lines where the first hidden units switch over.
    regions: list[list[Floats]]
    lines: Floats
    #: Units × height × width: those units' outputs, from 0 for the lowest to 1 for the highest.
    units: NDArray[np.float16]


class Replay(msgspec.Struct, frozen=True):
    """One run from its start to its end. `mse_curve` follows the outcome's `curve_epochs`."""

    seed: int
    status: str
    frames: list[Frame]
    mse_curve: Floats


class Representation(msgspec.Struct, frozen=True):
    """What the last hidden layer makes of the training rows, at some `epochs`."""

    epochs: list[int]
    #: Epochs × rows × units.
    outputs: Floats
    #: The output layer's matrix at each epoch, with its thresholds in the first row.
    readouts: Floats
    #: Whether the trained network gets every row's class right.
    separates: bool


class Surface(msgspec.Struct, frozen=True):
    """The training MSE of a network that has just a threshold and one weight."""

    thetas: Floats
    weights: Floats
    #: Weights × thetas.
    errors: Floats
    #: The θ, w and MSE of each local minimum, from the lowest up.
    minima: Floats
    #: By label: runs × epochs × (θ, w).
    paths: dict[str, Floats]


class Fit(msgspec.Struct, frozen=True):
    """A one-input network along `x`: its output at some epochs, and each hidden unit's share."""

    x: Floats
    epochs: list[int]
    curves: Floats
    contributions: Floats
