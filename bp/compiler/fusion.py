"""Cuts a graph into kernels: loops that each fill arrays of one shape.

An elementwise operation is computed inside the kernel that uses it, without a trip through memory.
A node gets a kernel and a temporary array of its own only if it would otherwise be computed twice.
"""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from bp.compiler import graph
from bp.compiler.graph import LEAVES, Node
from bp.compiler.memory import Buffer, natural_axis
from bp.compiler.products import is_dot_product, needs_repacking

# A matrix product takes most of the registers, so only this many operations can join it.
MAX_OPERATIONS_WITH_PRODUCT = 12


class Kernel(NamedTuple):
    """Stores each result in its buffer. It loads the nodes that are in `stored`."""

    buffers: list[Buffer]
    results: list[Node]
    stored: dict[Node, Buffer]


def fuse(
    assignments: Sequence[tuple[Node, Node]], temporary: Callable[[Node], Buffer], lanes: bool
) -> list[Kernel]:
    """Kernels that set each variable to its value, which is computed from the old values."""
    groups = [list(g) for _, g in groupby(assignments, lambda a: (a[0].shape, a[0].detail.axis))]
    nodes = graph.in_order(value for _, value in assignments)
    separate = _separate_nodes(groups, nodes, set())
    for results in [[each] for each in separate] + [[value for _, value in g] for g in groups]:
        inside = graph.in_order(results, separate - {*results})
        if sum(each.op not in LEAVES for each in inside) > MAX_OPERATIONS_WITH_PRODUCT:
            separate = separate | {each for each in inside if each.op == "matmul"}
    separate = _separate_nodes(groups, nodes, separate)

    stored = {each: each.detail for each in nodes if each.op == "variable"}
    kernels = []

    def compute_first(each: Node) -> None:
        kernels.append(Kernel([temporary(each)], [each], dict(stored)))
        stored[each] = kernels[-1].buffers[0]

    for each in nodes:
        if (
            each.op == "matmul"
            and not lanes
            and needs_repacking(each)
            and each.args[1] not in stored
        ):
            compute_first(each.args[1])
        if each in separate:
            compute_first(each)
    for variable in _overwritten_too_soon(groups, stored):
        compute_first(variable)
    for group in groups:
        kernels.append(Kernel([a.detail for a, _ in group], [value for _, value in group], stored))
    return kernels


def _separate_nodes(
    groups: Sequence[Sequence[tuple[Node, Node]]], nodes: Sequence[Node], separate: set[Node]
) -> set[Node]:
    """`separate`, and the nodes that cannot be computed where they are used."""
    users: dict[Node, set[object]] = {each: set() for each in nodes}
    separate = set(separate)
    for number, group in enumerate(groups):
        for variable, value in group:
            users[value].add(number)
            if value.shape != variable.shape:
                separate.add(value)
    for each in reversed(nodes):
        if len(users[each]) > 1 or each.op == "scatter" or is_dot_product(each):
            separate.add(each)
        if each.op in (*LEAVES, "transpose", "gather", "store"):
            separate.discard(each)
        for index, arg in enumerate(each.args):
            users[arg] |= {each} if each in separate else users[each]
            if _reads_many_times(each, index):
                separate.add(arg)
    # A gather reads straight from memory, which a transposed view or a constant is not.
    return separate | {
        each.args[0] for each in nodes if each.op == "gather" and each.args[0].op != "variable"
    }


def _reads_many_times(user: Node, index: int) -> bool:
    """Whether `user` needs elements of this argument other than the one at its own position."""
    if user.op in ("sum", "max") and index == 0:
        across_memory = user.detail == natural_axis(user.args[0].shape)
        return across_memory and not _reads_only_views(user.args[0])
    if user.op == "scatter":
        return False
    is_factor = user.op == "matmul" and index < 2
    return is_factor or user.op in ("transpose", "gather") or user.args[index].shape != user.shape


def _reads_only_views(node: Node) -> bool:
    """A view's neighbouring rows are often adjacent in memory, which a copy would undo."""
    return node.op == "gather" or (bool(node.args) and all(map(_reads_only_views, node.args)))


def _overwritten_too_soon(
    groups: Sequence[Sequence[tuple[Node, Node]]], stored: dict[Node, Buffer]
) -> list[Node]:
    """Variables that a kernel would read after it, or an earlier one, has changed them."""
    changed, unsafe = set[Node](), []
    for group in groups:
        own = {variable for variable, _ in group}
        needed = graph.in_order((value for _, value in group), stored)
        unsafe += [each for each in needed if each in changed]
        for each in needed:
            if each not in stored and each.op in ("matmul", "transpose", "gather", "sum", "max"):
                read_elsewhere = graph.in_order(each.args[:-1] or each.args, stored)
                unsafe += [variable for variable in read_elsewhere if variable in own]
        changed |= own
    return list(dict.fromkeys(unsafe))
