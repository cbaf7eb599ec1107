"""Data sets that need no file: truth tables, made-up problems, and scikit-learn's sets."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from bp.data.table import Feature, Schema, Table, TableInfo
from bp.errors import InputError

GATES = {"and": [0, 0, 0, 1], "or": [0, 1, 1, 1], "xor": [0, 1, 1, 0], "not": [1, 0]}
SINE_ROWS, SINE_NOISE = 125, 0.2
SPIRAL_ROWS, SPIRAL_TURNS = 200, 2.5
RING_ROWS, RING_NOISE = 40, 0.1
# The middle rows rise with x and the two far ones fall, so one unit has two ways to fit them.
VALLEY_INPUTS = [-4, -1.5, -1, -0.5, -0.25, 0.25, 0.5, 1, 1.5, 4]
VALLEY_LABELS = [1, 0, 0, 0, 1, 0, 1, 1, 1, 0]
DIGIT_SIDE = 8


def builtin_table(name: str, image: tuple[int, int] | None = None) -> Table:
    if name in GATES:
        inputs = 1 if name == "not" else 2
        rows = list(product([0, 1], repeat=inputs))
        return _table(rows, ["x1", "x2"][:inputs], GATES[name], "y", ["0", "1"])
    if name == "sine":
        random = np.random.default_rng(0)
        x = random.uniform(-0.5, 0.5, SINE_ROWS)
        return _table(x[:, None], ["x"], np.sin(6 * x) + random.normal(0, SINE_NOISE, x.size), "y")
    if name == "spirals":
        arm = np.arange(2 * SPIRAL_ROWS) % 2
        radius = np.sqrt(np.linspace(0.01, 1, SPIRAL_ROWS)).repeat(2)
        angle = 2 * np.pi * SPIRAL_TURNS * radius + np.pi * arm
        points = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
        return _table(points, ["x1", "x2"], arm, "spiral", ["0", "1"])
    if name == "rings":
        ring, angle = np.arange(2 * RING_ROWS) % 2, np.linspace(0, 2 * np.pi, 2 * RING_ROWS, False)
        radius = 0.4 + 0.6 * ring + np.random.default_rng(0).normal(0, RING_NOISE, len(ring))
        points = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
        return _table(points, ["x1", "x2"], ring, "ring", ["0", "1"])
    if name == "two_valleys":
        return _table(np.c_[VALLEY_INPUTS], ["x"], VALLEY_LABELS, "y", ["0", "1"])
    if name == "one_of_eight":
        numbers = [str(number) for number in range(1, 9)]
        return _table(np.eye(8), [f"x{each}" for each in numbers], range(8), "y", numbers)
    if name == "offset_digits":
        return _at_random_offsets(builtin_table("digits"), image or (0, 0))

    from sklearn import datasets  # slow to import, and the default study does without

    shipped = getattr(datasets, f"load_{name}")()
    classes = shipped.get("target_names", ())
    return _table(shipped.data, shipped.feature_names, shipped.target, "target", classes)


def _at_random_offsets(digits: Table, frame: tuple[int, int]) -> Table:
    """Each digit once, anywhere in a larger frame."""
    if not DIGIT_SIDE <= min(frame) <= max(frame) <= 8 * DIGIT_SIDE:
        raise InputError("offset_digits needs image=[HEIGHT,WIDTH], each from 8 to 64")
    framed, side = np.zeros((len(digits.values), *frame)), DIGIT_SIDE
    corners = np.random.default_rng(0).integers(np.subtract(frame, side - 1), size=(len(framed), 2))
    for picture, digit, (top, left) in zip(framed, digits.values, corners, strict=True):
        picture[top : top + side, left : left + side] = digit.reshape(side, side)
    names = [f"pixel_{line}_{column}" for line, column in np.ndindex(frame)]
    rows, classes = framed.reshape(len(framed), -1), digits.info.schema.classes
    return _table(rows, names, digits.labels[:, 0], "target", classes)


def _table(
    rows: ArrayLike,
    names: Sequence[str],
    labels: ArrayLike,
    target: str,
    classes: Sequence[str] = (),
) -> Table:
    values, codes = np.array(rows, float), np.array(labels, float)
    schema = Schema(
        features=tuple(Feature(str(name), position) for position, name in enumerate(names)),
        targets=(target,),
        target_positions=(len(names),),
        classes=tuple(map(str, classes)),
        columns=len(names) + 1,
    )
    counts = tuple(int((codes == code).sum()) for code in range(len(classes)))
    info = TableInfo(schema=schema, rows=len(values), class_counts=counts)
    return Table(info, values, codes[:, None])
