"""Rows as the engine trains on them: validation rows last, and hints added."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bp.arrays import Floats, Indices, Mask
from bp.engine.settings import Settings

# The hint: a picture moved by one pixel still shows the same thing.
SHIFTS = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))


class Examples(NamedTuple):
    """Rows to train on. `inputs` is rows × copies × inputs: each row, then a hint's twins."""

    inputs: Floats
    targets: Floats
    #: Which rows are held back wherever a validation error is wanted.
    validation: Mask
    #: Each row's fold for choosing the weight decay, or −1 if it is never held back.
    fold: Indices
    #: How much each row counts, if not equally. The mean is 1.
    weights: Floats | None = None

    def take(self, rows: Indices) -> "Examples":
        return Examples(*(None if array is None else array[rows] for array in self))  # type: ignore[arg-type]


class Group(NamedTuple):
    """Runs that train on `rows` examples from number `first`, and validate on the next few."""

    runs: range
    first: int
    rows: int
    validation_rows: int
    eta: float = math.nan
    weight_decay: float = 0.0

    def sample(self, seed: int, most: int) -> Indices:
        """Up to `most` of its training and validation examples, in random order."""
        order = np.random.default_rng(seed).permutation(self.rows + self.validation_rows)
        return self.first + order[:most]


def class_targets(codes: NDArray[Any], outputs: int) -> Floats:
    """One-hot rows, or for a single output whether the class is the second of two."""
    return np.asarray(codes[:, None] == (range(outputs) if outputs > 1 else 1), np.float64)


def arranged(
    settings: Settings,
    examples: Examples,
    image: tuple[int, int] | None,
    validates: bool,
) -> tuple[Examples, int]:
    """`examples` with hints added and the validation rows last, and how many those are."""
    validation_count = int(examples.validation.sum()) * validates
    if validation_count and not examples.validation[-validation_count:].all():
        examples = examples.take(examples.validation.argsort(kind="stable"))
    if image is None or settings.hint == "none":
        return examples, validation_count
    inputs, (height, width) = examples.inputs, image
    margins = ((0, 0), (1, 1), (1, 1))
    framed = np.pad(inputs.reshape(-1, height, width), margins, constant_values=inputs.min())
    shifted = [framed[:, 1 + down :, 1 + right :][:, :height, :width] for down, right in SHIFTS]
    copies = np.stack(shifted, axis=1).reshape(len(inputs), len(SHIFTS), -1)
    if settings.hint == "penalty":
        return examples._replace(inputs=copies), validation_count
    # Virtual examples become further training rows.
    counts = np.where(np.arange(len(inputs)) < len(inputs) - validation_count, len(SHIFTS), 1)
    virtual = copies[np.arange(len(SHIFTS)) < counts[:, None]][:, None]
    return examples.take(np.arange(len(inputs)).repeat(counts))._replace(
        inputs=virtual
    ), validation_count
