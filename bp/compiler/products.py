"""Matrix products, a tile at a time, with the tile's sums kept in registers.

A sum runs over k in order, except in a dot product. That has 8 interleaved partial sums, which
suits two contiguous operands. The choice never depends on the layout or the vector width.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from bp.compiler.graph import Node, Rows
from bp.compiler.ir import Integer
from bp.compiler.memory import Position, natural_axis

if TYPE_CHECKING:
    from bp.compiler.kernels import Tile

PARTS = 8
MIN_DOT_LENGTH, MAX_DOT_COLUMNS = 16, 4
# Multiply-adds in one round of a loop over k.
UNROLLED_PRODUCTS = 32


def run_time(extent: int) -> Integer:
    return extent.count * extent.block if isinstance(extent, Rows) else extent


def _contiguous_axis(a: Node) -> int:
    if a.op == "transpose":
        return 1 - _contiguous_axis(a.args[0])
    return int(a.detail.axis) if a.op == "variable" else natural_axis(a.shape)


def is_dot_product(product: Node) -> bool:
    if product.op != "matmul" or any(arg.op == "constant" for arg in product.args[:2]):
        return False
    a, b, _ = product.args
    long = not isinstance(b.shape[0], Rows) and b.shape[0] >= MIN_DOT_LENGTH
    narrow = a.shape[0] == 1 or b.shape[1] <= MAX_DOT_COLUMNS
    return long and narrow and (_contiguous_axis(a), _contiguous_axis(b)) == (1, 0)


def needs_repacking(product: Node) -> bool:
    """Whether the right factor is used so often that a copy with contiguous rows pays."""
    a, b, _ = product.args
    across = b.op == "transpose" and _contiguous_axis(b) == 0
    return across and a.shape[0] > 1 and b.shape[1] > 1 and not is_dot_product(product)


def product(tile: "Tile", node: Node, positions: Sequence[Position]) -> list[str]:
    a, b, start = node.args
    down, across = (0 if tile.along == 0 else None), (1 if tile.along == 1 else None)

    def add_products(k: Integer, sums: list[str]) -> list[str]:
        left, right = tile.anew(down), tile.anew(across)
        return [
            tile.apply("fma", *left.values(a, [(i, k)]), *right.values(b, [(k, j)]), total)
            for (i, j), total in zip(positions, sums, strict=True)
        ]

    sums, unroll = tile.values(start, positions), max(1, UNROLLED_PRODUCTS // len(positions))
    unroll = 1 if tile.memory.layout.compact else unroll
    return tile.code.fold(run_time(b.shape[0]), 1, add_products, sums, tile.kind, unroll)


def dot_product(tile: "Tile", node: Node, positions: Sequence[Position]) -> list[str]:
    """The partial sums lie along vectors, or with lanes each has a vector of its own."""
    a, b, start = node.args
    length, step, memory = b.shape[0], tile.memory.layout.step, tile.memory
    offsets = range(0, PARTS, step)

    def add_products(k: Integer, sums: list[str]) -> list[str]:
        left, right, results = tile.anew(1), tile.anew(0), []
        places = ((i, j, k + offset) for i, j in positions for offset in offsets)
        for (i, j, at), total in zip(places, sums, strict=True):
            valid = length - at if isinstance(at, int) else step
            if valid > 0:
                longer = tile.apply(
                    "fma", *left.values(a, [(i, at)]), *right.values(b, [(at, j)]), total
                )
                picks = [n if n < valid else step + n for n in range(step)]
                total = longer if valid >= step else memory.shuffle(longer, total, step, picks)
            results.append(total)
        return results

    zeros = ["zeroinitializer"] * (len(positions) * len(offsets))
    sums = tile.code.fold(length, PARTS, add_products, zeros, tile.kind, 1)
    totals = []
    for index, first in enumerate(tile.values(start, positions)):
        parts = sums[index * len(offsets) :][: len(offsets)]
        total = _pairwise(parts, lambda x, y: tile.apply("add", x, y))
        for half in (4, 2, 1)[4 - step.bit_length() :]:
            picks = [n ^ half for n in range(step)]
            total = tile.apply("add", total, memory.shuffle(total, "poison", step, picks))
        totals.append(tile.apply("add", total, first))
    return totals


def _pairwise(parts: list[str], add: Callable[[str, str], str]) -> str:
    while half := len(parts) // 2:
        parts = list(map(add, parts[:half], parts[half:]))
    return parts[0]
