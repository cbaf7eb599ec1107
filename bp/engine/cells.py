"""What kernels can do with `Cells` besides indexing them."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from bp.engine.vector import (
    DOUBLE,
    INT32,
    INT64,
    LANES,
    REGISTER,
    Cells,
    CellsType,
    Vector,
    VectorType,
    address,
    primitive,
    shuffled,
    spread,
)


def _data_pointer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return context.make_array(signature.args[0])(context, builder, values[0]).data


def _as_cells(typing: Any, array: Any) -> Any:

    return (CellsType(1, REGISTER) if array.ndim == 1 else CellsType(LANES, LANES))(
        array
    ), _data_pointer


def _as_flat(typing: Any, array: Any) -> Any:
    return types.CPointer(array.dtype)(array), _data_pointer


def _widening(registers: int) -> Callable[[Cells], Cells]:
    def widen(typing: Any, cells: CellsType) -> Any:
        wider = cells if cells.lanes > 1 else CellsType(1, registers * REGISTER)
        return wider(cells), lambda context, builder, signature, values: values[0]

    return primitive(widen)  # type: ignore[no-any-return]


def _like(typing: Any, cells: CellsType, model: CellsType) -> Any:
    return model(cells, model), lambda context, builder, signature, values: values[0]


def _lanes(typing: Any, cells: CellsType) -> Any:
    return types.int64(cells), lambda *_: INT64(cells.lanes)


def _reach(typing: Any, cells: CellsType) -> Any:
    return types.int64(cells), lambda *_: INT64(cells.width // cells.lanes)


def _numbers(typing: Any, cells: CellsType) -> Any:
    pointer = types.CPointer(types.float64)
    return pointer(cells), lambda context, builder, signature, values: values[0]


def _constant(typing: Any, cells: CellsType, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return spread(context, builder, values[1], number, cells.width)

    return VectorType(cells.width)(cells, number), emit


def _cell(typing: Any, cells: CellsType, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if cells.lanes == 1:
            number = builder.load(address(builder, cells, *values))
            return spread(context, builder, number, types.float64, cells.width)
        held = ir.VectorType(DOUBLE, cells.lanes)
        return builder.load(address(builder, cells, values[0], values[1], held), align=8)

    return VectorType(cells.width)(cells, types.int64), emit


def _set_cell(typing: Any, cells: CellsType, index: Any, vector: VectorType) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        value = builder.extract_element(values[2], INT32(0)) if cells.lanes == 1 else values[2]
        builder.store(value, address(builder, cells, values[0], values[1], value.type), align=8)
        return context.get_dummy_value()

    return types.none(cells, types.int64, vector), emit


def _transpose_square(typing: Any, to: Any, to_pitch: Any, cells: Any, pitch: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def row(start: Any, step: Any, index: int) -> Any:
            held = ir.VectorType(DOUBLE, REGISTER)
            return address(builder, cells, start, builder.mul(step, INT64(index)), held)

        rows = [
            builder.load(row(values[2], values[3], index), align=8) for index in range(REGISTER)
        ]
        # Interleaving the upper rows with the lower ones, log2(n) times over, transposes n rows.
        half = REGISTER // 2
        zipped = [lane + side for lane in range(REGISTER) for side in (0, REGISTER)]
        for _ in range(half.bit_length()):
            rows = [
                shuffled(builder, upper, lower, picks)
                for upper, lower in zip(rows[:half], rows[half:], strict=True)
                for picks in (zipped[:REGISTER], zipped[REGISTER:])
            ]
        for index, vector in enumerate(rows):
            builder.store(vector, row(values[0], values[1], index), align=8)
        return context.get_dummy_value()

    return types.none(to, types.int64, cells, types.int64), emit


def _start_loading(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = _data_pointer(context, builder, signature, values)
        kind = ir.FunctionType(ir.VoidType(), [data.type, INT32, INT32, INT32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        read, into_second_level, as_data = INT32(0), INT32(2), INT32(1)
        builder.call(function, [builder.gep(data, values[1:]), read, into_second_level, as_data])
        return context.get_dummy_value()

    return types.none(array, types.int64), emit


#: Asks the processor to bring an array's element, by flat index, into the cache.
start_loading: Callable[[Any, int], None] = primitive(_start_loading)
#: A contiguous array as a pointer, whose indices need no test for being negative.
as_flat: Callable[[Any], Any] = primitive(_as_flat)
#: A flat array as cells across units, or a cells × `LANES` array as cells across networks.
as_cells: Callable[[Any], Cells] = primitive(_as_cells)
#: The same cells, read several registers at a time. Across networks they are wide already.
doubled, quadrupled, octupled = _widening(2), _widening(4), _widening(8)
#: The first cells, read at the width of the second.
like: Callable[[Cells, Cells], Cells] = primitive(_like)
#: How many networks a cell holds.
lanes: Callable[[Cells], int] = primitive(_lanes)
#: How many cells a vector covers.
reach: Callable[[Cells], int] = primitive(_reach)
#: The first cell as plain numbers, one for each lane.
numbers: Callable[[Cells], Any] = primitive(_numbers)
#: A number, as a vector of these cells' width.
constant: Callable[[Cells, float], Vector] = primitive(_constant)
#: One cell alone, repeated where it does not fill a vector.
cell: Callable[[Cells, int], Vector] = primitive(_cell)
set_cell: Callable[[Cells, int, Vector], None] = primitive(_set_cell)
#: Across units: copy a square of `REGISTER` rows and columns, transposed.
transpose_square: Callable[[Cells, int, Cells, int], None] = primitive(_transpose_square)
