"""Copying a row of one of the caller's tables into a variable."""

from collections.abc import Sequence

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
