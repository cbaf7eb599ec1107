"""`Program`: variables, assignments of traced expressions, and the control flow around them.

A compiled program runs many independent copies of itself, each with its own variables. A few groups
of copies, called a batch, go through the control flow together, so that their work overlaps.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bp.arrays import Indices
from bp.compiler import graph, transfers
from bp.compiler.fusion import fuse
from bp.compiler.graph import SCALAR, Node, Shape
from bp.compiler.ir import Function, Int, Integer
from bp.compiler.jit import Executable
from bp.compiler.kernels import write_kernel
from bp.compiler.memory import CACHE_LINE, Buffer, Layout, Memory, natural_axis, round_up
from bp.compiler.symbols import Symbol, as_node

MAX_FLOATS_ON_STACK = 1024
# What every function is given: its batch's workspace and size, and the program's arguments.
CONTEXT = (
    "ptr noalias align 64 %workspace, ptr noalias readonly %arguments, i64 %first, i64 %groups"
)


@dataclass(frozen=True)
class Table:
    """A flat array that the caller passes in. Tables of whole numbers can be indexed."""

    program: "Program"
    name: str
    kind: str

    def address(self, index: Integer) -> str:
        return self.program.code.pointer(self.program.argument(self.name, "ptr"), index, self.kind)

    def __getitem__(self, index: Integer) -> Int:
        code = self.program.code
        value = code.value(f"load {self.kind}, ptr {self.address(index)}")
        return Int(code, value) if self.kind == "i64" else code.integer(f"zext i32 {value} to i64")

    def __setitem__(self, index: Integer, value: Integer) -> None:
        code = self.program.code
        stored = f"{value}" if self.kind == "i64" else code.value(f"trunc i64 {value} to i32")
        code.do(f"store {self.kind} {stored}, ptr {self.address(index)}")


class Program:
    """Each call adds to the program, and `compile` finishes it. `code` has loops and branches."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.code = layout, Function(f"internal void @batch({CONTEXT})")
        self._functions: list[str] = []
        self._arguments: dict[str, int] = {}
        self._tables: dict[str, NDArray[Any]] = {}
        self._table_names: dict[bytes, str] = {}
        self._size = 0

    def variable(self, shape: Shape = SCALAR, by_columns: bool = False) -> Any:
        """A `Symbol` for an array that each copy has to itself. It starts at 0."""
        return Symbol(Node("variable", (), shape, self._allocate(shape, by_columns)))

    def integer(self, name: str) -> Int:
        """A whole number that the caller passes in."""
        return Int(self.code, self.argument(name, "i64"))

    def table(self, name: str, dtype: Any) -> Table:
        return Table(self, name, {np.float64: "double", np.int64: "i64", np.uint32: "i32"}[dtype])

    def argument(self, name: str, kind: str) -> str:
        index = self._arguments.setdefault(name, len(self._arguments))
        place = self.code.at_start(
            f"%{name}.place", f"getelementptr i64, ptr %arguments, i64 {index}"
        )
        return self.code.at_start(f"%{name}.value", f"load {kind}, ptr {place}")

    def number(self, integer: Int) -> Any:
        return Symbol(Node("integer", (), SCALAR, integer))

    def assign(self, *assignments: tuple[Symbol, Any]) -> None:
        """Set each variable to its value, all at once."""
        pairs = [(variable.node, as_node(value)) for variable, value in assignments]
        pairs = [
            (target, value) for target, value in pairs if target is not value and all(target.shape)
        ]
        with self._each_group() as (memory, _):
            for kernel in fuse(pairs, self._temporary, self.layout.lanes):
                write_kernel(memory, kernel)

    def assigned_on_reading(self, *assignments: tuple[Symbol, Any]) -> Any:
        """The first value. Reading it makes the assignments, which saves a trip through memory.

        The variables must have one shape and contiguous rows. The result must be the right factor
        of one product with a single row, in an `assign` that reads them nowhere else.
        """
        buffers = [variable.node.detail for variable, _ in assignments]
        values = tuple(as_node(value) for _, value in assignments)
        return Symbol(Node("store", values, buffers[0].shape, buffers))

    def read_row(self, row: Integer, start: Callable[[Integer], list[tuple[Symbol, str]]]) -> None:
        """Fill one row of some variables. For a lane, `start` gives each one's source address."""
        with self._each_group() as (memory, group):
            lanes = [start(group * self.layout.copies + n) for n in range(self.layout.copies)]
            for pairs in zip(*lanes, strict=True):
                sources = [address for _, address in pairs]
                transfers.read_row(memory, sources, pairs[0][0].node.detail, row)

    def prefetch(self, address: str, floats: int) -> None:
        """Start loading memory that will soon be read once."""
        with self.code.loop(0, floats + CACHE_LINE - 1, CACHE_LINE) as offset:
            line = self.code.pointer(address, offset)
            self.code.do(f"call void @llvm.prefetch(ptr {line}, i32 0, i32 3, i32 1)")

    def is_true(self, flags: Symbol, row: Integer) -> Int:
        """Whether an element of a column is true. This is for the layout without lanes."""
        address = self.code.pointer("%workspace", flags.node.detail.index((row, 0)))
        return self.code.integer(f"load i64, ptr {address}") > 0

    def write_number(self, variable: Symbol, lane: Int, address: str) -> None:
        """Store one lane's value of a 1 × 1 variable."""
        group = lane // self.layout.copies
        index = group * self.integer("group_size") + (lane - group * self.layout.copies)
        source = self.code.pointer("%workspace", index + variable.node.detail.offset)
        self.code.do(f"store double {self.code.value(f'load double, ptr {source}')}, ptr {address}")

    def any(self, condition: Symbol) -> Int:
        """Whether a 1 × 1 expression is true for any copy in the batch."""
        code, flag, copies = self.code, self.variable(), self.layout.copies
        self.assign((flag, condition))
        found, kind = ["0"], f"<{copies} x double>"
        with self._each_group(found, f"i{copies}") as (memory, _):
            flags = memory.read(memory.address(flag.node.detail, (0, 0)), kind)
            mask = code.value(f"fcmp une {kind} {flags}, zeroinitializer")
            bits = code.value(f"bitcast <{copies} x i1> {mask} to i{copies}")
            found[0] = code.value(f"or i{copies} {found[0]}, {bits}")
        return code.integer(f"zext i{copies} {found[0]} to i64") > 0

    @property
    def lanes(self) -> Integer:
        """How many copies the batch has. Its lanes count from 0."""
        return Int(self.code, "%groups") * self.layout.copies if self.layout.lanes else 1

    def copy_in(self, lane: Integer) -> Int:
        """A lane's number among all the copies."""
        return Int(self.code, "%first") * self.layout.copies + lane

    def function(self, body: Callable[..., None], count: int) -> Callable[..., None]:
        """Compile `body`, which takes `count` whole numbers, once for any number of calls."""
        parameters = "".join(f", i64 %p{number}" for number in range(count))
        name, caller = f"@{body.__name__}", self.code
        self.code = Function(f"internal void {name}({CONTEXT}{parameters}) noinline")
        body(*(Int(self.code, f"%p{number}") for number in range(count)))
        self._functions.append(self.code.text())
        self.code = caller
        context = "ptr %workspace, ptr %arguments, i64 %first, i64 %groups"
        return lambda *args: self.code.do(
            f"call void {name}({context}{''.join(f', i64 {arg}' for arg in args)})"
        )

    def compile(self) -> Executable:
        self._functions.append(self.code.text())
        code = self.code = Function("void @run(ptr %workspace, ptr %arguments)")
        total, most = self.integer("groups"), self.integer("groups_at_once")
        with code.loop(0, total, most) as first:
            workspace = code.pointer("%workspace", first * self.integer("group_size"))
            groups = (total - first).at_most(most)
            code.do(f"call void @batch(ptr {workspace}, ptr %arguments, i64 {first}, i64 {groups})")
        text = "\n".join([*self._functions, code.text()])
        return Executable(text, self.layout, self._size, list(self._arguments), self._tables)

    @contextmanager
    def _each_group(
        self, carried: list[str] | None = None, kind: str = ""
    ) -> Iterator[tuple[Memory, Integer]]:
        if not self.layout.lanes:
            yield Memory(self.code, self.layout, "%workspace", self._fixed_table), 0
            return
        with self.code.loop(0, Int(self.code, "%groups"), 1, carried, kind) as group:
            workspace = self.code.pointer("%workspace", group * self.integer("group_size"))
            yield Memory(self.code, self.layout, workspace, self._fixed_table), group

    def _fixed_table(self, table: Indices) -> str:
        name = self._table_names.setdefault(table.tobytes(), f"table{len(self._table_names)}")
        if name not in self._tables:
            self._tables[name] = table.astype(np.int32)
        return self.argument(name, "ptr")

    def _allocate(self, shape: Shape, by_columns: bool = False) -> Buffer:
        axis = natural_axis(shape, by_columns)
        strides, size = self.layout.measure(shape, axis)
        self._size += size
        return Buffer(shape, axis, strides, size, self._size - size)

    def _temporary(self, node: graph.Node) -> Buffer:
        axis = natural_axis(node.shape)
        strides, size = self.layout.measure(node.shape, axis)
        if size > MAX_FLOATS_ON_STACK:
            return self._allocate(node.shape)
        room = self.code.allocate(f"[{round_up(size, 8)} x double]")
        return Buffer(node.shape, axis, strides, size, stack=room)
