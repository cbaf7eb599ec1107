"""Moving numbers by index: from a table into a variable, back again, and within the workspace."""

from collections.abc import Sequence

import numpy as np

from bp.arrays import Indices
from bp.compiler.graph import Rows
from bp.compiler.ir import Integer
from bp.compiler.memory import Buffer, Memory

# Vectors that one round of a copying loop moves.
UNROLL = 8


def read_row(memory: Memory, sources: Sequence[str], buffer: Buffer, row: Integer) -> None:
    """Fill a row of `buffer` from memory. Each copy in the group has its own source."""
    layout, code, columns = memory.layout, memory.code, buffer.shape[1]

    def copy(column: Integer, count: int) -> None:
        kind = f"<{count} x double>"
        parts = [memory.read(code.pointer(source, column), kind) for source in sources]
        if not layout.lanes:
            padded = memory.shuffle(parts[0], "zeroinitializer", count, picks(count))
            memory.write(memory.address(buffer, (row, column)), padded)
            return
        # Join the even lanes and the odd ones, and then interleave the two.
        evens, odds, size = parts[::2], parts[1::2], count
        while len(evens) > 1:
            evens, odds = (
                [
                    memory.shuffle(a, b, size, range(2 * size))
                    for a, b in zip(x[::2], x[1::2], strict=True)
                ]
                for x in (evens, odds)
            )
            size *= 2
        for offset in range(count):
            order = [n // 2 * count + offset + n % 2 * size for n in range(layout.width)]
            vector = memory.shuffle(evens[0], odds[0], size, order)
            memory.write(memory.address(buffer, (row, column + offset)), vector)

    def picks(count: int) -> list[int]:
        return [min(n, count) for n in range(layout.width)]

    if columns == 1 and not layout.lanes:
        memory.write(memory.address(buffer, (row, 0)), memory.read(sources[0], "double"), "double")
        return
    step = 2 if layout.lanes else layout.width
    whole = columns // step * step
    code.repeat(whole, step, lambda column: copy(column, step), UNROLL)
    if whole < columns:
        copy(whole, columns - whole)


def gather_offsets(source: Buffer, wanted: Indices) -> Indices:
    """Where the `wanted` positions of a block of rows lie, from the block's start."""
    rows, columns = np.divmod(wanted.ravel(), source.shape[1])
    return np.asarray(rows * source.strides[0] + columns * source.strides[1])


def gather(memory: Memory, source: Buffer, target: Buffer, offsets: str) -> None:
    """Fill each block of `target` from the same block of `source`, by a table of offsets."""
    code, (rows, columns) = memory.code, target.shape
    kind = memory.layout.vector if memory.layout.lanes else "double"
    blocks, height, source_height = 1, rows, 0
    if isinstance(rows, Rows) and isinstance(source.shape[0], Rows):
        blocks, height, source_height = rows.count, rows.block, source.shape[0].block
    with code.loop(0, blocks) as block, code.loop(0, height) as i:
        start, row = memory.address(source, (block * source_height, 0)), block * height + i
        table = code.pointer(offsets, i * columns, "i64")

        def move(j: Integer) -> None:
            offset = code.integer(f"load i64, ptr {code.pointer(table, j, 'i64')}")
            value = memory.read(code.pointer(start, offset), kind)
            memory.write(memory.address(target, (row, j)), value, kind)

        code.repeat(columns, 1, move, UNROLL)
