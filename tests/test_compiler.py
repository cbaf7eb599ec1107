"""Compiled NumPy against NumPy itself, on random expressions and shapes."""

import numpy as np
import pytest

from bp.compiler.graph import Rows
from bp.compiler.memory import Layout
from bp.compiler.program import Program

LAYOUTS = [
    Layout(lanes, width, compact=width == 2) for lanes in (False, True) for width in (2, 4, 8)
]
SIZES = [1, 1, 2, 3, 5, 8, 13, 16, 21, 50]
UNARY = [np.tanh, np.abs, np.negative, np.square, np.sin, lambda x: 1 / (1 + np.exp(-x))]
BINARY = [np.add, np.subtract, np.multiply, np.maximum, lambda a, b: np.where(a > 0.1, b, 2 * a)]


def compiled(function, arrays, layout, by_columns=(), run_time_rows=0):
    """Runs `function`, which maps variables to new values for the first few, on three groups."""
    program = Program(layout)

    def shape(array):
        return [rows if n == run_time_rows else n for n in array.shape]

    rows = Rows(64, program.integer("rows"))
    variables = [program.variable(tuple(shape(x)), i in by_columns) for i, x in enumerate(arrays)]
    results = function(*variables)
    program.assign(*zip(variables, results, strict=False))
    executable = program.compile()
    workspace = executable.workspace(3)
    workspace[:] = np.nan  # padding must never reach a result
    views = [
        executable.view(workspace, variable)[:, :, : len(x), : x.shape[1]]
        for variable, x in zip(variables, arrays, strict=True)
    ]
    for view, array in zip(views, arrays, strict=True):
        view[:] = array
    executable.run(workspace, 2, rows=run_time_rows)
    for view in views:
        np.testing.assert_array_equal(view, np.broadcast_to(view[0, 0], view.shape))
    return [view[0, 0] for view in views[: len(results)]]


def random_expression(random, shape, depth, arrays):
    """A function of the variables. Arrays that it needs are added to `arrays`."""

    def part(*shape):
        return random_expression(random, shape, depth - 1, arrays)

    (rows, columns), inner = shape, int(random.choice(SIZES))
    kind = random.choice(["unary", "binary", "binary", "product", "product", "turn", "sum", "pick"])
    if depth == 0:
        alike = [index for index, each in enumerate(arrays) if each.shape == shape]
        if not alike or random.random() < 0.4:
            alike, _ = [len(arrays)], arrays.append(random.uniform(-1, 1, shape))
        index = random.choice(alike)
        return lambda v: v[index]
    if kind == "unary":
        f, a = random.choice(UNARY), part(*shape)
        return lambda v: f(a(v))
    if kind == "product":
        a, b = part(rows, inner), part(inner, columns)
        return lambda v: a(v) @ b(v)
    if kind == "turn":
        a = part(columns, rows)
        return lambda v: a(v).T
    if kind == "pick":
        a, picks = part(rows, inner), random.integers(inner, size=columns)
        return lambda v: np.take(a(v), picks, axis=1)
    f, a = random.choice(BINARY), part(*shape)
    if kind == "sum":
        axis, reduce = int(random.integers(2)), random.choice([np.sum, np.max])
        b = part(rows, inner) if axis else part(inner, columns)
        return lambda v: f(a(v), reduce(b(v), axis=axis, keepdims=True))
    b = part(*[shape, shape, (1, columns), (rows, 1), (1, 1)][random.integers(5)])
    return lambda v: f(b(v), a(v))


@pytest.mark.parametrize("seed", range(90))
def test_random_expressions_match_numpy_and_every_layout_agrees_to_the_bit(seed):
    random = np.random.default_rng(seed)
    arrays = [random.uniform(-1, 1, random.choice(SIZES, 2)) for _ in range(2)]
    parts = [random_expression(random, each.shape, 3, arrays) for each in arrays[:2]]
    by_columns = np.flatnonzero(random.random(len(arrays)) < 0.3)

    def function(*variables):
        return [part(variables) for part in parts]

    layouts = LAYOUTS[seed % 3], LAYOUTS[3 + seed // 3 % 3]
    ours, others = (compiled(function, arrays, layout, by_columns) for layout in layouts)
    for result, other, expected in zip(ours, others, function(*arrays), strict=True):
        assert result == pytest.approx(expected, rel=1e-9, abs=1e-9)
        assert np.array_equal(result, other)


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
@pytest.mark.parametrize("rows", [7, 9, 63])
def test_the_number_of_rows_can_be_given_at_run_time(layout, rows):
    def function(w, total, y, x):
        z = np.take(np.tanh(x @ w).reshape(-1, 2), [1, 0], axis=1).reshape(-1, 6)
        return w - x.T @ z, total + z.sum(axis=0, keepdims=True), z - z.max(axis=1, keepdims=True)

    shapes = (17, 6), (1, 6), (rows, 6), (rows, 17)
    arrays = [np.random.default_rng(0).normal(size=shape) for shape in shapes]
    results = compiled(function, arrays, layout, run_time_rows=rows)
    for result, expected in zip(results, function(*arrays), strict=True):
        assert result == pytest.approx(expected)


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
@pytest.mark.parametrize("run", [1, 8])
def test_any_reshape_and_adding_by_index(layout, run):
    columns = (np.array([2, 0, 2, 1, 0, 2])[:, None] * run + np.arange(run)).ravel()

    def function(y, turned, x, z):
        total = np.zeros_like(y)
        np.add.at(total, (slice(None), columns), np.tanh(x))
        return total + y, z.reshape(4, 3)

    shapes = (9, 4 * run), (4, 3), (9, 6 * run), (3, 4)
    arrays = [np.random.default_rng(0).normal(size=shape) for shape in shapes]
    results = compiled(function, arrays, layout, run_time_rows=9)
    for result, expected in zip(results, function(*arrays), strict=True):
        assert result == pytest.approx(expected)


RANDOM = np.random.default_rng(0)
MAGNITUDES = np.concatenate(
    [
        10.0 ** RANDOM.uniform(-300, 308, 20_000),
        RANDOM.uniform(0, 2, 50_000),
        RANDOM.uniform(0, 709, 50_000),
        [0.0, 708.0, 709.0, 710.0, np.inf, np.nan],
    ]
)
EVERYWHERE = np.concatenate([MAGNITUDES, -MAGNITUDES])[None]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("function", [np.exp, lambda x: 1 / (1 + np.exp(-x)), np.tanh, np.log])
def test_within_four_ulp_over_the_whole_range(function):
    [ours] = compiled(lambda x: [function(x)], [EVERYWHERE], LAYOUTS[1])
    truth, smallest = function(EVERYWHERE.astype(np.longdouble)).astype(float), 2.0**-1021
    finite = np.isfinite(truth)
    np.testing.assert_array_equal(ours[~finite], truth[~finite])
    allowed = np.where(abs(truth) < smallest, smallest, 4 * abs(np.spacing(truth)))
    assert (abs(ours - truth) <= allowed)[finite].all()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    "function",
    [
        *(np.power, np.mod, np.floor_divide, np.minimum, np.copysign, np.hypot, np.greater_equal),
        lambda a, b: np.sign(a) * np.sqrt(b) + np.floor(a) - np.ceil(b) + np.cos(a),
        lambda a, b: np.log1p(abs(a) / 1e9) * 1e9 + np.expm1(b) + np.log2(abs(a)) + np.log10(b),
        lambda a, b: np.clip(a, -1, b) + a**3 + 0.9**b + abs(a) ** -0.5,
        lambda a, b: ((a > 0) & ~(b > 1) | (a == b)) * 1.0 + ((a > 0) + (b > 0)),
    ],
)
def test_the_other_functions(function):
    grid = np.meshgrid(*[[-3, -1.25, -1, 0, 0.5, 1, 2, 7.5, np.nan]] * 2)
    [ours] = compiled(lambda a, b: [function(a, b)], grid, LAYOUTS[1])
    np.testing.assert_allclose(ours, function(*grid), rtol=1e-12, atol=1e-12)
