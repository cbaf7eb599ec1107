"""The error surface of a network with just two parameters, and the paths that runs take over it."""

from collections.abc import Mapping

import numpy as np
from scipy import ndimage, optimize

from bp.arrays import Floats
from bp.engine.prediction import predict
from bp.study.evaluate.history import History
from bp.study.evaluate.snapshots import Surface
from bp.study.train.fitting import examples_for

GRID, RUNS, PATH_POINTS, MAX_ROWS = 241, 6, 150, 200
MARGIN, MAX_SEARCHES = 0.12, 20
# Errors that differ by less than this are on one plateau.
FLAT = 1e-9


def error_surface(histories: Mapping[str, History]) -> Surface | None:
    """For those entries that have the first such network. A step unit's surface has no slopes."""
    small = {
        label: each
        for label, each in histories.items()
        if each.network.size == 2 and each.network.output != "step"
    }
    if not small or len((first := next(iter(small.values()))).prepared.splits[0].train) > MAX_ROWS:
        return None
    paths = {
        label: _paths(each)
        for label, each in small.items()
        if each.network == first.network and each.prepared is first.prepared
    }
    points = np.concatenate([each.reshape(-1, 2) for each in paths.values()])
    points = points[(abs(points) < 1e6).all(axis=1)]
    if not len(points):
        return None
    margin = MARGIN * np.ptp(points, axis=0) + 0.1
    thetas, weights = np.linspace(points.min(axis=0) - margin, points.max(axis=0) + margin, GRID).T
    examples, _ = examples_for(first.prepared, first.prepared.splits[:1], first.settings, range(1))

    def mse(parameters: Floats) -> Floats:
        outputs = predict(first.network, parameters.reshape(-1, 2), examples.inputs[:, 0])
        return np.asarray(((outputs - examples.targets) ** 2).mean(axis=(1, 2)))

    grid = np.stack(np.meshgrid(thetas, weights), axis=-1)
    errors = mse(grid).reshape(GRID, GRID)

    flat = ndimage.maximum_filter(errors, 5) - errors < FLAT
    lowest = ((errors == ndimage.minimum_filter(errors, 5)) & ~flat)[1:-1, 1:-1]
    starts, minima = grid[1:-1, 1:-1][lowest][errors[1:-1, 1:-1][lowest].argsort(kind="stable")], {}
    # A point that is lower than its neighbours can still lie in a narrow, sloping ravine.
    for start in starts[:MAX_SEARCHES]:
        end = optimize.minimize(lambda point: mse(point)[0], start, tol=1e-9)
        within = (grid[0, 0] < end.x).all() and (end.x < grid[-1, -1]).all()
        ring = end.x + 0.05 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, -1]])
        if within and (mse(ring) > end.fun + FLAT).all():
            minima[round(end.fun, 6), *end.x.round(1)] = [*end.x, end.fun]
    lowest_first = np.reshape([minima[key] for key in sorted(minima)], (-1, 3))
    return Surface(thetas.copy(), weights.copy(), errors, lowest_first, paths)


def _paths(history: History) -> Floats:
    """Each path stays where its run stopped."""
    seeds = range(min(RUNS, history.settings.seeds))
    ends = np.array([history.last_epoch(seed) for seed in seeds])
    spread = np.geomspace(1, max(1, ends.max()), PATH_POINTS).round().astype(int)
    epochs = np.unique([0, *spread, *ends])
    stages = history.parameters(seeds, epochs.tolist())
    return np.asarray(
        stages[np.minimum(epochs.searchsorted(ends)[:, None], range(len(epochs))), np.c_[seeds]]
    )
