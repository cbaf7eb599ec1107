"""Elementary functions on vectors, good to a few ulp. A call to libm would go lane by lane."""

import math
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types

from bp.engine.vector import INT64, Vector, elementwise, inline, llvm_call, primitive, widest

Operand = Vector | float

LOG2_E = 1 / math.log(2)
# ln 2 in two parts, so that n · LN2_HIGH is exact.
LN2_HIGH, LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
# Adding this rounds to a whole number, and leaves that number in the low bits.
ROUNDER = 1.5 * 2.0**52
BIAS, MANTISSA_BITS = 1023, 52
# At the first, 2ⁿ has the exponent bits of 0. At the second, 1 + eˣ rounds to eˣ.
UNDERFLOW, SATURATED = -709.0, 40.0


def _fma(typing: Any, a: Any, b: Any, c: Any) -> Any:
    emit = elementwise(lambda builder, *vectors: llvm_call(builder, "fmuladd", *vectors))
    return widest(a, b, c)(a, b, c), emit


def _sqrt(typing: Any, x: Any) -> Any:
    return x(x), elementwise(lambda builder, vector: llvm_call(builder, "sqrt", vector))


def _if_above(typing: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    def emit(builder: Any, left: Any, right: Any, *choices: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", left, right), *choices)

    return widest(a, b)(a, b, then, otherwise), elementwise(emit)


def _any_below(typing: Any, a: Any, b: Any) -> Any:
    def emit(builder: Any, left: Any, right: Any) -> Any:
        mask = builder.bitcast(builder.fcmp_ordered("<", left, right), ir.IntType(left.type.count))
        return builder.icmp_unsigned("!=", mask, mask.type(0))

    return types.boolean(a, b), elementwise(emit)


def _mantissa_shift(instruction: str) -> Callable[[Vector], Vector]:
    def emit(builder: Any, vector: Any) -> Any:
        whole = ir.VectorType(INT64, vector.type.count)
        bits = getattr(builder, instruction)(builder.bitcast(vector, whole), whole(MANTISSA_BITS))
        if instruction == "lshr":
            return builder.uitofp(bits, vector.type)
        return builder.bitcast(bits, vector.type)

    return primitive(lambda typing, x: (x(x), elementwise(emit)))  # type: ignore[no-any-return]


#: a · b + c, rounded once where the processor can.
fma: Callable[[Operand, Operand, Operand], Vector] = primitive(_fma)
sqrt: Callable[[Vector], Vector] = primitive(_sqrt)
#: Lane by lane: `then` if a > b, else `otherwise`.
if_above: Callable[[Operand, Operand, Operand, Operand], Vector] = primitive(_if_above)
any_below: Callable[[Vector, Operand], bool] = primitive(_any_below)
_low_bits_as_exponent = _mantissa_shift("shl")
_biased_exponent = _mantissa_shift("lshr")


@inline
def clip(x: Vector, low: float, high: float) -> Vector:
    """NaN stays NaN."""
    x = if_above(low, x, low, x)
    return if_above(x, high, high, x)


@inline
def _exp_parts(x: Vector) -> tuple[Vector, Vector, Vector]:
    """eˣ = scale · (even + odd) / (even − odd), by the [6/6] Padé form on |r| ≤ ln 2 / 2.

    Callers fold the division into their own, so a sigmoid costs one division in all.
    """
    rounded = fma(x, LOG2_E, ROUNDER + BIAS)
    n = rounded - (ROUNDER + BIAS)
    r = fma(n, -LN2_LOW, fma(n, -LN2_HIGH, x))
    r2 = r * r
    even = fma(fma(r2, 1 / 665280, 1 / 792), r2 * r2, fma(r2, 5 / 44, 1.0))
    odd = r * fma(fma(r2, 1 / 15840, 1 / 66), r2, 0.5)
    return _low_bits_as_exponent(rounded), even, odd


@inline
def exp(x: Vector) -> Vector:
    """For x ≤ 0, which is all that softmax needs. Results below 2⁻¹⁰²² may come out as 0."""
    scale, even, odd = _exp_parts(clip(x, UNDERFLOW, 0.0))
    return (even + odd) / (even - odd) * scale


@inline
def sigmoid(x: Vector) -> Vector:
    scale, even, odd = _exp_parts(clip(x, UNDERFLOW, SATURATED))
    return scale * (even + odd) / fma(scale, even + odd, even - odd)


@inline
def tanh(x: Vector) -> Vector:
    scale, even, odd = _exp_parts(clip(2.0 * x, -SATURATED, SATURATED))
    less, more = scale - 1.0, scale + 1.0
    return fma(less, even, more * odd) / fma(more, even, less * odd)


@inline
def log(x: Vector) -> Vector:
    """For normal numbers up to 1: x = 2ⁿ · m with m near 1, and ln m = 2 artanh s."""
    n = _biased_exponent(x * math.sqrt(2)) - BIAS
    m = x * _low_bits_as_exponent((ROUNDER + BIAS) - n)
    s = (m - 1.0) / (m + 1.0)
    s2 = s * s
    series = s2 * (2 / 21)
    for power in range(19, 1, -2):
        series = (series + 2 / power) * s2
    return fma(n, LN2_HIGH, fma(n, LN2_LOW, fma(s, series, 2.0 * s)))
