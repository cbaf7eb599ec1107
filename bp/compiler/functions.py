"""NumPy's functions in terms of the graph's few operations."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from bp.compiler import graph
from bp.compiler.symbols import FUNCTIONS, Symbol, TraceError, as_node

# ln 2 in two parts, so that n · LN2_HIGH is exact.
LN2_HIGH, LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
# Adding this rounds to a whole number, and leaves that number's biased exponent in the low bits.
ROUNDER = 1.5 * 2.0**52 + 1023
MAX_UNROLLED_POWER = 8


def _lifted(build: Callable[..., graph.Node]) -> Callable[..., Symbol]:
    return lambda *args: Symbol(build(*map(as_node, args)))


def _primitive(op: str) -> Callable[..., Symbol]:
    return _lifted(partial(graph.elementwise, op))


def _test(op: str) -> Callable[..., Symbol]:
    return lambda *args: Symbol(_primitive(op)(*args).node, is_mask=True)


where, fma, floor = _primitive("where"), _primitive("fma"), _primitive("floor")


def add(a: Symbol, b: Symbol) -> Symbol:
    return a | b if a.is_mask and b.is_mask else Symbol(graph.add(a.node, b.node))


def multiply(a: Symbol, b: Symbol) -> Symbol:
    return a & b if a.is_mask and b.is_mask else Symbol(graph.multiply(a.node, b.node))


def _extreme(a: Symbol, b: Symbol, largest: bool) -> Symbol:
    """NaN wins, as in NumPy. Against a constant this is one instruction."""
    a, b = (b, a) if a.node.op == "constant" else (a, b)
    b_wins = a < b if largest else b < a
    return where(b_wins if b.node.op == "constant" else b_wins | (b != b), b, a)


def clip(
    x: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None
) -> Symbol:
    x = Symbol(x)
    for bound, largest in (a_min, True), (min, True), (a_max, False), (max, False):
        x = x if bound is None else _extreme(x, Symbol(bound), largest)
    return Symbol(x)


def _exp_parts(x: Symbol, low: float, high: float) -> tuple[Symbol, Symbol, Symbol]:
    """eˣ = scale · (even + odd) / (even − odd), by the [6/6] Padé form on |r| ≤ ln 2 / 2.

    x is first clipped. A minus sign on it moves into the constants, where it costs nothing.
    """
    sign = -1 if x.node.op == "negative" else 1
    x = clip(x, low, high) if sign > 0 else clip(-x, -high, -low)
    rounded = fma(x, sign / math.log(2), ROUNDER)
    n = _primitive("add")(rounded, -ROUNDER)
    r = fma(n, -sign * LN2_LOW, fma(n, -sign * LN2_HIGH, x))
    r2 = r * r
    even = fma(fma(fma(r2, 1 / 665280, 1 / 792), r2, 5 / 44), r2, 1.0)
    odd = _primitive("copy")(
        r * fma(fma(r2, sign / 15840, sign / 66), r2, sign / 2)
    )  # multiplied out once
    return _primitive("power_of_two")(rounded), even, odd


def exp(x: Symbol) -> Symbol:
    """Results below 2⁻¹⁰²² may come out as 0, and those above 2¹⁰²³ as infinity."""
    scale, even, odd = _exp_parts(x, -709, 710)
    return _primitive("ratio")(scale * (even + odd), even - odd)


def tanh(x: Symbol) -> Symbol:
    scale, even, odd = _exp_parts(2 * x, -40, 40)
    less, more = scale - 1, scale + 1
    return fma(less, even, more * odd) / fma(more, even, less * odd)


def log(x: Symbol) -> Symbol:
    """x = 2ⁿ · m with m near 1, and ln m = 2 artanh s. Below 2⁻¹⁰²² the result is only rough."""
    m = _primitive("mantissa")(x)
    halved = m > math.sqrt(2)
    n, m = _primitive("exponent")(x) + halved, where(halved, m * 0.5, m)
    s = (m - 1) / (m + 1)
    series = Symbol(2 / 21)
    for power in range(19, 1, -2):
        series = fma(series, s * s, 2 / power)
    result = fma(n, LN2_HIGH, fma(n, LN2_LOW, fma(s * (s * s), series, 2 * s)))
    return where((x > 0) & (x < np.inf), result, where(x == 0, -np.inf, where(x > 0, x, np.nan)))


def log1p(x: Symbol) -> Symbol:
    rounded = (1 + x) - 1
    return where(rounded == 0, x, log(1 + x) * (x / rounded))


def expm1(x: Symbol) -> Symbol:
    return where(abs(x) < 1, tanh(x / 2) * (exp(x) + 1), exp(x) - 1)


def power(x: Symbol, y: Symbol) -> Symbol:
    n = y.node.detail if y.node.op == "constant" else math.nan
    if n == 0.5:
        return FUNCTIONS[np.sqrt](x)
    if n in range(1, MAX_UNROLLED_POWER + 1):
        return Symbol(math.prod([x] * int(n)))
    if x.node.op == "constant" and x.node.detail > 0:
        return exp(y * math.log(x.node.detail)) * _full_like(x, 1)
    sign = where(x < 0, where(floor(y) == y, 1 - 2 * (y % 2), np.nan), 1)
    return where((y == 0) | (x == 1), 1, sign * exp(y * log(abs(x))))


def _reduce(op: str, x: Symbol, axis: int | None = None, keepdims: bool = False) -> Symbol:
    axis = None if axis is None else axis % 2
    if axis == 1 and not keepdims:
        raise TraceError(f"{op}(axis=1) needs keepdims=True, as arrays keep two dimensions")
    result = x.node
    for each in (0, 1) if axis is None else (axis,):
        result = graph.reduce(op, result, each)
    return Symbol(result)


def take(x: Symbol, columns: Any, axis: int | None = None) -> Symbol:
    if axis != 1:
        raise TraceError("np.take can be compiled only with axis=1")
    return Symbol(graph.gather(x.node, graph.positions(x.node)[:, columns]))


def add_at(total: Symbol, where: Any, values: Symbol) -> Symbol:
    """`np.add.at(total, (slice(None), columns), values)`, which changes `total`."""
    total += Symbol(graph.scatter(values.node, np.asarray(where[1]), total.shape))
    return total


def _full_like(x: Symbol, number: float) -> Symbol:
    return Symbol(graph.constant(0, x.shape)) + number


FUNCTIONS |= {getattr(np, op): _test(op) for op in ("less", "less_equal", "equal", "not_equal")}
FUNCTIONS |= {
    getattr(np, op): _primitive(op)
    for op in ("sqrt", "fabs", "floor", "ceil", "rint", "sin", "cos", "copysign", "copy", "where")
}
FUNCTIONS |= {
    np.add: add,
    np.subtract: _lifted(graph.subtract),
    np.multiply: multiply,
    np.divide: _lifted(graph.divide),
    np.negative: _lifted(graph.negative),
    np.matmul: _lifted(graph.matmul),
    np.abs: _primitive("fabs"),
    np.square: lambda x: x * x,
    np.reciprocal: lambda x: 1 / x,
    np.hypot: lambda a, b: (a * a + b * b) ** 0.5,
    np.floor_divide: lambda a, b: floor(a / b),
    np.mod: lambda a, b: a - b * floor(a / b),
    np.power: power,
    np.sign: lambda x: where(x > 0, 1, where(x < 0, -1, x)),
    np.greater: lambda a, b: b < a,
    np.greater_equal: lambda a, b: b <= a,
    np.isnan: lambda x: x != x,
    np.isfinite: lambda x: abs(x) < np.inf,
    np.logical_and: _test("and"),
    np.logical_or: _test("or"),
    np.logical_not: lambda x: x == 0,
    np.maximum: partial(_extreme, largest=True),
    np.minimum: partial(_extreme, largest=False),
    np.clip: clip,
    np.exp: exp,
    np.expm1: expm1,
    np.log: log,
    np.log1p: log1p,
    np.log2: lambda x: log(x) / math.log(2),
    np.log10: lambda x: log(x) / math.log(10),
    np.tanh: tanh,
    np.sum: partial(_reduce, "sum"),
    np.max: partial(_reduce, "max"),
    np.take: take,
    np.add.at: add_at,
    np.zeros_like: partial(_full_like, number=0),
    np.ones_like: partial(_full_like, number=1),
    np.full_like: _full_like,
}
