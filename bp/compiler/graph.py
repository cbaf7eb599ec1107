"""The graph of array operations, and the algebra that simplifies it while it is built.

Whatever affects rounding is decided here, such as which products are fused with a sum. So a graph
gives the same bits however it is later cut into loops and vectors.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any, Self
from weakref import WeakValueDictionary

import numpy as np

from bp.arrays import Indices

Shape = tuple[int, int]
SCALAR: Shape = (1, 1)
LEAVES = ("constant", "variable", "integer")


class Rows(int):
    """A number of rows that is known only at run time: `count` blocks of `block` rows.

    Its value as an int is the most that it can be.
    """

    count: Any
    block: int

    def __new__(cls, most_blocks: int, count: Any, block: int = 1) -> Self:
        rows = super().__new__(cls, most_blocks * block)
        rows.count, rows.block = count, block
        return rows


@dataclass(frozen=True, eq=False)
class Node:
    """A two-dimensional array of floats, given as an operation on other nodes."""

    op: str
    args: tuple["Node", ...]
    shape: Shape
    #: A constant's number, a variable's place in memory, a reduction's axis, or a table of indices.
    detail: Any = None


_known: WeakValueDictionary[tuple[Any, ...], Node] = WeakValueDictionary()


def node(op: str, args: tuple[Node, ...], shape: Shape, detail: Any = None) -> Node:
    """Equal expressions are one node, so that they are computed once."""
    extents = [(extent, id(getattr(extent, "count", None))) for extent in shape]
    key = op, *map(id, args), *extents, repr(detail)
    return _known.setdefault(key, Node(op, args, shape, detail))


def constant(number: float, shape: Shape = SCALAR) -> Node:
    return node("constant", (), shape, float(number))


def elementwise(op: str, *args: Node) -> Node:
    return node(op, args, _broadcast(*args))


def _broadcast(*args: Node) -> Shape:
    shape = [1, 1]
    for arg, axis in product(args, (0, 1)):
        if (extent := arg.shape[axis]) != 1:
            if shape[axis] not in (1, extent):
                raise ValueError(f"shapes {[arg.shape for arg in args]} do not broadcast")
            shape[axis] = extent
    return shape[0], shape[1]


def _is(a: Node, number: float) -> bool:
    return a.op == "constant" and a.detail == number


def negative(a: Node) -> Node:
    if a.op == "constant":
        return constant(-a.detail, a.shape)
    return a.args[0] if a.op == "negative" else elementwise("negative", a)


def add(a: Node, b: Node) -> Node:
    shape = _broadcast(a, b)
    for term, other in (b, a), (a, b):
        if _is(other, 0) and term.shape == shape:
            return term
        if term.op == "ratio" and other.op == "constant":
            top, bottom = term.args
            return elementwise("ratio", add(multiply(other, bottom), top), bottom)
        flipped = term.op == "negative"
        inner = term.args[0] if flipped else term
        if inner.shape != shape:
            continue
        if inner.op == "multiply":
            x, y = inner.args
            return elementwise("fma", negative(x) if flipped else x, y, other)
        # A sum starts from the other term. Summing in several parts then rounds as summing at once.
        if inner.op in ("matmul", "sum") and _is(inner.args[-1], 0):
            start = negative(other) if flipped else other
            total = node(inner.op, (*inner.args[:-1], start), shape, inner.detail)
            return negative(total) if flipped else total
    return elementwise("add", a, b)


def subtract(a: Node, b: Node) -> Node:
    return add(a, negative(b))


def multiply(a: Node, b: Node) -> Node:
    shape = _broadcast(a, b)
    for factor, other in (a, b), (b, a):
        if _is(factor, 0):
            return constant(0, shape)
        if _is(factor, 1) and other.shape == shape:
            return other
        if factor.shape == SCALAR != other.shape:
            if other.op == "negative":
                return multiply(negative(factor), other.args[0])
            # Scaling an outer product costs less before it is multiplied out.
            if other.op == "multiply" and shape not in (x.shape for x in other.args):
                larger, smaller = sorted(other.args, key=lambda x: -x.shape[0] * x.shape[1])
                return elementwise("multiply", larger, multiply(factor, smaller))
    return elementwise("multiply", a, b)


def divide(a: Node, b: Node) -> Node:
    """exp is a `ratio` of polynomials, so c / (d + exp(x)) takes just one division."""
    if a.op == "constant" and b.op == "ratio":
        return elementwise("divide", multiply(a, b.args[1]), b.args[0])
    return a if _is(b, 1) and b.shape == SCALAR else elementwise("divide", a, b)


def transpose(a: Node) -> Node:
    if a.shape == SCALAR:
        return a
    return a.args[0] if a.op == "transpose" else node("transpose", (a,), (a.shape[1], a.shape[0]))


def matmul(a: Node, b: Node) -> Node:
    """The last argument of a matmul or a reduction is the value that it starts from."""
    if a.shape[1] != b.shape[0]:
        raise ValueError(f"cannot multiply a {a.shape} matrix by a {b.shape} one")
    if b.shape[0] == 1:
        return multiply(a, b)
    return node("matmul", (a, b, constant(0)), (a.shape[0], b.shape[1]))


def reduce(op: str, a: Node, axis: int) -> Node:
    """The `sum` or the `max` along an axis, which is kept with length 1."""
    if a.shape[axis] == 1:
        return a
    shape, start = (a.shape[0], 1) if axis else (1, a.shape[1]), 0 if op == "sum" else -np.inf
    return node(op, (a, constant(start)), shape, axis) if a.shape[axis] else constant(start, shape)


def positions(a: Node) -> Indices:
    """The positions in one block of `a`'s rows, counted row by row."""
    rows = a.shape[0].block if isinstance(a.shape[0], Rows) else a.shape[0]
    return np.arange(rows * a.shape[1]).reshape(rows, -1)


def gather(a: Node, wanted: Indices) -> Node:
    """An array whose every block of rows holds the `wanted` positions of that block of `a`.

    It is a view: an element lies at its row's offset plus its column's, and nothing is copied.
    Where no such offsets exist, as for some reshapes, `a` is first copied into a single row.
    """
    if a.op == "gather":
        below, merged = a.args[0], a.detail.ravel()[wanted]
        a, wanted = (below, merged) if _is_view(below, merged) else (elementwise("copy", a), wanted)
    if not _is_view(a, wanted):
        a = elementwise("copy", gather(a, positions(a).reshape(1, -1)))
    rows: int = len(wanted)
    if isinstance(a.shape[0], Rows):
        rows = Rows(a.shape[0] // a.shape[0].block, a.shape[0].count, rows)
    return Node("gather", (a,), (rows, wanted.shape[1]), wanted)


def _is_view(a: Node, wanted: Indices) -> bool:
    return all(
        np.array_equal(index, index[:, :1] + index[:1] - index[0, 0])
        for index in np.divmod(wanted, a.shape[1])
    )


def scatter(values: Node, columns: Indices, shape: Shape) -> Node:
    """Zeros of `shape`, with each column of `values` added to the column that `columns` names."""
    return Node("scatter", (values,), shape, columns)


def in_order(results: Iterable[Node], known: Any = ()) -> list[Node]:
    """All that `results` need, each node after its arguments. The search stops at `known` nodes."""
    order: dict[Node, None] = {}
    stack = [(result, False) for result in results][::-1]
    while stack:
        each, ready = stack.pop()
        if ready or each in known:
            order[each] = None
        elif each not in order:
            stack += [(each, True), *((arg, False) for arg in each.args[::-1])]
    return list(order)
