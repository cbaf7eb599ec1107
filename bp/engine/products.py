"""The matrix product behind the forward pass, the backward pass and the summed gradient."""

from typing import NamedTuple

from bp.engine.cells import (
    cell,
    constant,
    doubled,
    lanes,
    like,
    octupled,
    quadrupled,
    reach,
    transpose_square,
)
from bp.engine.elementary import fma
from bp.engine.vector import REGISTER, Cells, inline

# AVX-512 has 32 registers, where AVX2 has 16.
ROOM_FOR_SIXTEEN_SUMS = REGISTER == 8


class Matrix(NamedTuple):
    """Entry (i, j) is the cell `start + i * down + j * across`."""

    start: Cells
    down: int
    across: int


@inline
def multiply(c: Matrix, a: Matrix, b: Matrix, shape: tuple[int, int, int], add: bool) -> None:
    """C = A B, or C += A B, for `shape` = (rows of A, columns of A, columns of B).

    Across units, the rows of B and C must be contiguous and padded to whole registers.
    """
    rows, depth, columns = shape
    if lanes(c.start) > 1 and rows == 1:
        # Cᵀ = BᵀAᵀ has several rows to work on at once.
        _strip(
            c.start,
            c.across,
            Matrix(b.start, b.across, b.down),
            a.start,
            a.across,
            columns,
            depth,
            add,
        )
        return
    done = 0
    while done < columns:
        left, to, source = columns - done, c.start + done, b.start + done * b.across
        if rows == 1 and left > 7 * REGISTER:
            done += _row(octupled(to), a.start, a.across, octupled(source), b.down, depth, add)
        elif lanes(to) > 1 or (left > 3 * REGISTER and ROOM_FOR_SIXTEEN_SUMS):
            done += _strip(quadrupled(to), c.down, a, quadrupled(source), b.down, rows, depth, add)
        elif left > REGISTER:
            done += _strip(doubled(to), c.down, a, doubled(source), b.down, rows, depth, add)
        else:
            done += _strip(to, c.down, a, source, b.down, rows, depth, add)


@inline
def _strip(
    c: Cells, c_down: int, a: Matrix, b: Cells, b_down: int, rows: int, depth: int, add: bool
) -> int:
    """One vector's width of columns. Four rows at a time keep their sums in registers."""
    zero = constant(c, 0.0)
    row = 0
    while row + 4 <= rows:
        to, source = c + row * c_down, a.start + row * a.down
        sum0 = sum1 = sum2 = sum3 = zero
        if add:
            sum0, sum1, sum2, sum3 = to[0], to[c_down], to[2 * c_down], to[3 * c_down]
        for k in range(depth):
            factors, term = like(source + k * a.across, c), b[k * b_down]
            sum0 = fma(cell(factors, 0), term, sum0)
            sum1 = fma(cell(factors, a.down), term, sum1)
            sum2 = fma(cell(factors, 2 * a.down), term, sum2)
            sum3 = fma(cell(factors, 3 * a.down), term, sum3)
        to[0], to[c_down], to[2 * c_down], to[3 * c_down] = sum0, sum1, sum2, sum3
        row += 4
    while row < rows:
        _row(c + row * c_down, a.start + row * a.down, a.across, b, b_down, depth, add)
        row += 1
    return reach(c)


@inline
def _row(c: Cells, a: Cells, a_across: int, b: Cells, b_down: int, depth: int, add: bool) -> int:
    total = c[0] if add else constant(c, 0.0)
    for k in range(depth):
        total = fma(cell(like(a, c), k * a_across), b[k * b_down], total)
    c[0] = total
    return reach(c)


@inline
def transposed(matrix: Matrix, rows: int, columns: int, spare: Matrix) -> Matrix:
    """The transpose as `multiply` needs its B: a view across networks, a copy across units."""
    if lanes(matrix.start) > 1:
        return Matrix(matrix.start, matrix.across, matrix.down)
    for i in range(0, rows, REGISTER):
        for j in range(0, columns, REGISTER):
            to, source = spare.start + (j * spare.down + i), matrix.start + (i * matrix.down + j)
            transpose_square(to, spare.down, source, matrix.down)
    return spare
