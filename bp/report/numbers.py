"""How numbers are written for readers. One that has no value is left blank."""

import math
from collections.abc import Callable

import numpy as np

from bp.study.evaluate.estimates import Estimate

Format = Callable[[float], str]


def percent(value: float) -> str:
    """Never rounds to 0% or 100%, which would claim that something never or always happened."""
    if math.isnan(value):
        return ""
    return f"{value:.0%}" if value in (0, 1) else f"{min(max(value, 0.001), 0.999):.1%}"


def r_squared(value: float) -> str:
    return "" if math.isnan(value) else "< −9" if value < -9 else f"{value:.3f}".replace("-", "−")


def score_format(classes: bool) -> Format:
    return percent if classes else r_squared


def cost_format(budget: int) -> Format:
    return lambda cost: f"> {budget:,}" if math.isinf(cost) else f"{cost:,.0f}"


def compact(value: float, digits: int = 4) -> str:
    """A large number with k, M, G or T, and a tiny one with an exponent."""
    for size, unit, suffix in (1e12, 1e12, "T"), (1e9, 1e9, "G"), (1e6, 1e6, "M"), (1e4, 1e3, "k"):
        if size <= abs(value) < 1e15:
            return compact(value / unit, digits) + suffix
    text = f"{float(f'{value:.{digits}g}'):g}"
    if 0 < abs(value) < 0.001:
        text = np.format_float_scientific(value, precision=2, trim="-", exp_digits=1)
    return text.replace("-", "−")


def operations(count: float) -> str:
    return "∞" if math.isinf(count) else compact(count, 3)


def factor(value: float) -> str:
    return (
        "∞" if math.isinf(value) else f"{value:,.{0 if value >= 100 else 1 if value >= 2 else 2}f}"
    )


def brief(value: float) -> str:
    return exact(value, 4)


def exact(value: float, digits: int = 15) -> str:
    """With enough digits to calculate from."""
    return f"{value:z.{digits}g}".replace("-", "−") if math.isfinite(value) else ""


def interval(estimate: Estimate, write: Format) -> str:
    """Blank where it says nothing: with too few runs, no spread, or all past the budget."""
    if not math.isfinite(estimate.low) or estimate.low == estimate.high:
        return ""
    return f"{write(estimate.low)} – {write(estimate.high)}"


def with_interval(estimate: Estimate, write: Format) -> str:
    bounds = interval(estimate, write)
    return f"{write(estimate.value)} ({bounds})" if bounds else write(estimate.value)
