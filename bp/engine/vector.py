"""Two Numba types that let vector code read as scalar code.

A *cell* holds one unit's or one weight's value, and `Cells` points at a run of them. There are two
layouts. Across networks, a cell holds that value for `LANES` networks and fills a `Vector`. Across
units, a cell is one number, and a `Vector` covers `REGISTER` neighbouring cells. Kernels are
written once and compiled for both. Every sum runs in the same order in both, and nothing is fused
or reordered behind the source's back, so both give the same bits.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils, config
from numba.core.codegen import get_host_cpu_features
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    register_jitable,
    register_model,
    type_callable,
)

_FEATURES = config.CPU_FEATURES or get_host_cpu_features()  # type: ignore[attr-defined]
REGISTER = 8 if "+avx512f" in _FEATURES else 4
# Four independent registers hide the latency of each multiply-add.
LANES = 4 * REGISTER
CACHE_LINE = 8

DOUBLE, INT32, INT64 = ir.DoubleType(), ir.IntType(32), ir.IntType(64)
# Kernels never allocate, so they need no reference counts; and 1/0 is infinity, not an exception.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
Function = TypeVar("Function", bound=Callable[..., Any])


class Vector(Protocol):
    def __add__(self, other: "Vector | float") -> "Vector": ...
    def __radd__(self, other: float) -> "Vector": ...
    def __sub__(self, other: "Vector | float") -> "Vector": ...
    def __rsub__(self, other: float) -> "Vector": ...
    def __mul__(self, other: "Vector | float") -> "Vector": ...
    def __rmul__(self, other: float) -> "Vector": ...
    def __truediv__(self, other: "Vector | float") -> "Vector": ...


class Cells(Protocol):
    def __add__(self, count: int) -> "Cells": ...
    def __getitem__(self, index: int) -> Vector: ...
    def __setitem__(self, index: int, value: Vector | float) -> None: ...


def kernel(function: Function) -> Function:
    """Compile `function` for whichever layout it is called with."""
    return register_jitable(**OPTIONS, forceinline=False)(function)


def inline(function: Function) -> Function:
    """A kernel that is always merged into its callers."""
    return register_jitable(**OPTIONS, forceinline=True)(function)


class VectorType(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Vector{width}")


class CellsType(types.Type):
    def __init__(self, lanes: int, width: int) -> None:
        self.lanes, self.width = lanes, width
        super().__init__(f"Cells{lanes}x{width}")


@register_model(VectorType)
@register_model(CellsType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: VectorType | CellsType) -> None:
        is_cells = isinstance(kind, CellsType)
        held = DOUBLE.as_pointer() if is_cells else ir.VectorType(DOUBLE, kind.width)
        super().__init__(manager, kind, held)  # type: ignore[no-untyped-call]


def shuffled(builder: Any, left: Any, right: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.VectorType(INT32, len(picks))(picks))


def spread(context: Any, builder: Any, value: Any, kind: Any, width: int) -> Any:
    """`value` as a vector: itself, or a number repeated."""
    if isinstance(kind, VectorType):
        return value
    number = context.cast(builder, value, kind, types.float64)
    single = builder.insert_element(ir.VectorType(DOUBLE, 1)(None), number, INT32(0))
    return shuffled(builder, single, single, [0] * width)


def result_path(builder: Any, cells: CellsType, start: Any, index: Any, held: Any = DOUBLE) -> Any:
    pointer = builder.gep(start, [builder.mul(index, INT64(cells.lanes))], inbounds=True)
    return builder.bitcast(pointer, held.as_pointer())


def llvm_call(builder: Any, name: str, *vectors: Any) -> Any:
    kind = vectors[0].type
    signature = ir.FunctionType(kind, [kind] * len(vectors))
    function = cgutils.get_or_insert_function(
        builder.module, signature, f"llvm.{name}.v{kind.count}f64"
    )
    return builder.call(function, vectors)


def elementwise(emit: Callable[..., Any]) -> Callable[..., Any]:
    """Lowering that hands `emit` all arguments as vectors, numbers among them."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        width = widest(*signature.args).width
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(spread(context, builder, *pair, width) for pair in pairs))

    return lower


def widest(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, VectorType)), None)


def _define_arithmetic(instruction: str, *operations: Callable[..., Any]) -> None:
    lower = elementwise(lambda builder, left, right: getattr(builder, instruction)(left, right))
    for operation in operations:
        type_callable(operation)(lambda context: lambda left, right: widest(left, right))
        lower_builtin(operation, VectorType, VectorType)(lower)
        lower_builtin(operation, VectorType, types.Number)(lower)
        lower_builtin(operation, types.Number, VectorType)(lower)


_define_arithmetic("fadd", operator.add, operator.iadd)
_define_arithmetic("fsub", operator.sub, operator.isub)
_define_arithmetic("fmul", operator.mul, operator.imul)
_define_arithmetic("fdiv", operator.truediv)


@type_callable(operator.add)
def _type_advance(context: Any) -> Any:
    return lambda cells, count: cells if isinstance(cells, CellsType) else None


@lower_builtin(operator.add, CellsType, types.Integer)  # type: ignore[untyped-decorator]
def _advance(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return result_path(builder, signature.args[0], *values)


@type_callable(operator.getitem)
def _type_load(context: Any) -> Any:
    return lambda cells, index: VectorType(cells.width) if isinstance(cells, CellsType) else None


@lower_builtin(operator.getitem, CellsType, types.Integer)  # type: ignore[untyped-decorator]
def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cells = signature.args[0]
    pointer = result_path(builder, cells, values[0], values[1], ir.VectorType(DOUBLE, cells.width))
    return builder.load(pointer, align=8)


@type_callable(operator.setitem)
def _type_store(context: Any) -> Any:
    return lambda cells, index, value: types.none if isinstance(cells, CellsType) else None


@lower_builtin(operator.setitem, CellsType, types.Integer, types.Any)  # type: ignore[untyped-decorator]
def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    cells = signature.args[0]
    vector = spread(context, builder, values[2], signature.args[2], cells.width)
    builder.store(vector, result_path(builder, cells, values[0], values[1], vector.type), align=8)
    return context.get_dummy_value()


def primitive(typer: Callable[..., Any]) -> Any:
    """A Numba intrinsic: `typer` returns the signature and the code to emit."""
    return intrinsic(prefer_literal=False)(typer)
