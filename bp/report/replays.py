"""Replay frames as SVG paths. The page only chooses which frame to show."""

from typing import NamedTuple

import numpy as np

from bp.arrays import Floats, Indices
from bp.study.evaluate.estimates import Evaluation

SIDE = 1000
MAX_POINTS = 400


class Scene(NamedTuple):
    """What the panels of one data set share. `points` has a path for each class."""

    epochs: list[int]
    points: list[str]


def scene(evaluation: Evaluation) -> Scene | None:
    replays = [replay for each in evaluation.outcomes.values() for replay in each.replays]
    if evaluation.box is None:
        return None
    rows = evaluation.train_rows[:: -(-len(evaluation.train_rows) // MAX_POINTS)]
    rows = rows[~np.isnan(evaluation.table.values[rows]).any(axis=1)]
    low, high = evaluation.box
    spots = _on_screen((evaluation.table.values[rows] - low) / (high - low))
    labels = evaluation.table.labels[rows, 0]
    points = [
        "".join(f"M{x} {y}h0" for x, y in spots[labels == code])
        for code in range(len(evaluation.schema.classes))
    ]
    return Scene(sorted({frame.epoch for replay in replays for frame in replay.frames}), points)


def path(lines: list[Floats] | Floats) -> str:
    """Lines on the unit square, without the points that do not change their direction."""
    parts = []
    for line in lines:
        spots = _on_screen(line)
        steps = np.diff(spots, axis=0)
        steps = steps[steps.any(axis=1)]
        if len(steps):
            turns = np.flatnonzero((steps[1:] != steps[:-1]).any(axis=1)) + 1
            merged = np.add.reduceat(steps, [0, *turns]).ravel().tolist()
            parts.append(f"M{spots[0, 0]} {spots[0, 1]}l{' '.join(map(str, merged))}")
    return "".join(parts)


def _on_screen(points: Floats) -> Indices:
    return np.rint(points * [SIDE, -SIDE] + [0, SIDE]).astype(np.int64)
