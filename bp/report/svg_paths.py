"""Shapes as SVG path data, in whole units of the picture that they are drawn in."""

from collections.abc import Iterable

import numpy as np
from matplotlib.path import Path

from bp.arrays import Floats

# By class: a disc, a square, two triangles and a diamond, each about `r` from its centre.
MARKS = (
    "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0z",
    "m-{r} -{r}h{d}v{d}h-{d}z",
    "m0 -{r}l{r} {d}h-{d}z",
    "m0 -{r}l{r} {r}l-{r} {r}l-{r} -{r}z",
    "m0 {r}l{r} -{d}h-{d}z",
)


def lines(polylines: Iterable[Floats]) -> str:
    """Without the points that hardly change a line's direction."""
    parts = []
    for line in polylines:
        path = Path(line)
        path.simplify_threshold = 0.4
        kept = np.asarray(path.cleaned(simplify=True).vertices)[:-1]
        if len(spots := np.rint(kept).astype(np.int64)) > 1:
            steps = " ".join(map(str, np.diff(spots, axis=0).ravel().tolist()))
            parts.append(f"M{spots[0, 0]} {spots[0, 1]}l{steps}".replace(" -", "-"))
    return "".join(parts)


def marks(points: Floats, radius: int, shape: int = 0) -> str:
    """Filled shapes, since some PDF viewers drop the ends of lines that have no length."""
    outline = MARKS[shape % len(MARKS)].format(r=radius, d=2 * radius)
    return "".join(f"M{x} {y}{outline}" for x, y in np.rint(points).astype(np.int64).tolist())
