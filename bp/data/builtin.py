"""Data sets that need no file: truth tables, two made-up problems, and scikit-learn's sets."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from bp.data.table import Feature, Schema, Table, TableInfo

GATES = {"and": [0, 0, 0, 1], "or": [0, 1, 1, 1], "xor": [0, 1, 1, 0], "not": [1, 0]}
SINE_ROWS, SINE_NOISE = 125, 0.2
SPIRAL_ROWS, SPIRAL_TURNS = 200, 2.5


def builtin_table(name: str) -> Table:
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

    from sklearn import datasets  # slow to import, and the default study does without

    shipped = getattr(datasets, f"load_{name}")()
    classes = shipped.get("target_names", ())
    return _table(shipped.data, shipped.feature_names, shipped.target, "target", classes)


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
