"""Rows as the engine trains on them: validation rows last, and hints added."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bp.engine.network import Floats, Indices
from bp.settings import Settings

# The hint: a picture moved by one pixel still shows the same thing.
SHIFTS = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))


class Examples(NamedTuple):
    """`inputs` is rows × copies × inputs: each row, then the twins of a hint penalty."""

    inputs: Floats
    targets: Floats


def class_targets(codes: NDArray[Any], outputs: int) -> Floats:
    """One-hot rows, or for a single output whether the class is the second of two."""
    return np.asarray(codes[:, None] == (range(outputs) if outputs > 1 else 1), np.float64)


def validation_last(targets: Floats, held: int, seed: int) -> Indices:
    """An order that moves `held` random rows to the end, evenly over the classes or values."""
    rows = len(targets)
    shuffled = np.random.default_rng(seed).permutation(rows)
    level = targets[:, 0] if targets.shape[1] == 1 else targets.argmax(axis=1)
    ranked = shuffled[level[shuffled].argsort(kind="stable")]
    chosen = np.zeros(rows, bool)
    chosen[ranked[(2 * np.arange(held) + 1) * rows // max(1, 2 * held)]] = True
    return chosen.argsort(kind="stable")


def with_hints(
    settings: Settings, inputs: Floats, targets: Floats, image: tuple[int, int] | None, held: int
) -> Examples:
    """Virtual examples become further training rows, and a penalty's twins further copies."""
    if image is None or settings.hint == "none":
        return Examples(inputs[:, None], targets)
    height, width = image
    margins = ((0, 0), (1, 1), (1, 1))
    framed = np.pad(inputs.reshape(-1, height, width), margins, constant_values=inputs.min())
    shifted = [framed[:, 1 + down :, 1 + right :][:, :height, :width] for down, right in SHIFTS]
    copies = np.stack(shifted, axis=1).reshape(len(inputs), len(SHIFTS), -1)
    if settings.hint == "penalty":
        return Examples(copies, targets)
    rows = len(inputs) - held
    virtual = np.vstack([copies[:rows].reshape(-1, height * width), inputs[rows:]])
    repeated = np.vstack([targets[:rows].repeat(len(SHIFTS), 0), targets[rows:]])
    return Examples(virtual[:, None], repeated)
