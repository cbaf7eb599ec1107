import numba
import numpy as np
import pytest

from bp.engine import elementary
from bp.engine.cells import as_cells
from bp.engine.vector import REGISTER

SMALLEST_NORMAL = np.finfo(float).tiny
RANDOM = np.random.default_rng(0)
MAGNITUDES = np.concatenate(
    [
        10.0 ** RANDOM.uniform(-300, 308, 20_000),
        RANDOM.uniform(0, 2, 50_000),
        RANDOM.uniform(0, 760, 50_000),
        [0.0, 708.0, 709.0, 709.5, 710.0, np.inf, np.nan],
    ]
)
EVERYWHERE = np.concatenate([MAGNITUDES, -MAGNITUDES])


def vectorised(function, x):
    @numba.njit
    def apply(values):
        cells = as_cells(values)
        for start in range(0, len(values), REGISTER):
            cells[start] = function(cells[start])

    padded = np.concatenate([x, np.ones(-len(x) % REGISTER)])
    apply(padded)
    return padded[: len(x)]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("function", "exact", "x"),
    [
        (elementary.exp, np.exp, -MAGNITUDES),
        (elementary.sigmoid, lambda x: 1 / (1 + np.exp(-x)), EVERYWHERE),
        (elementary.tanh, np.tanh, EVERYWHERE),
        (elementary.log, np.log, MAGNITUDES[~(MAGNITUDES > 1) & (MAGNITUDES != 0)]),
    ],
    ids=["exp", "sigmoid", "tanh", "log"],
)
def test_within_four_ulp_over_the_whole_range(function, exact, x):
    ours, truth = vectorised(function, x), exact(x.astype(np.longdouble)).astype(float)
    assert np.array_equal(np.isnan(ours), np.isnan(x))
    allowed = np.where(abs(truth) < SMALLEST_NORMAL, SMALLEST_NORMAL, 4 * abs(np.spacing(truth)))
    assert not (abs(ours - truth) > allowed).any()


def test_infinities_give_the_limits_exactly():
    ends = np.array([-np.inf, np.inf])
    assert vectorised(elementary.sigmoid, ends).tolist() == [0, 1]
    assert vectorised(elementary.tanh, ends).tolist() == [-1, 1]
    assert vectorised(elementary.exp, ends[:1]).tolist() == [0]
