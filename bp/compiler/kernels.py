"""Writes a kernel as loops over tiles, and a tile as vector instructions."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from bp.compiler import graph, views
from bp.compiler.fusion import Kernel
from bp.compiler.graph import LEAVES, Node, Rows
from bp.compiler.ir import Function, Integer
from bp.compiler.memory import PADDING, Buffer, Memory, Position
from bp.compiler.products import PARTS, dot_product, is_dot_product, product, run_time

ARITHMETIC = {"add": "fadd", "multiply": "fmul", "divide": "fdiv", "ratio": "fdiv"}
RELATIONS = {"less": "olt", "less_equal": "ole", "equal": "oeq", "not_equal": "une"}
# Kernels of up to this many instructions have no loop.
MAX_UNROLLED = 200
# Tiles hold several vectors, so that chains of dependent operations overlap. Long chains need more
# registers each.
LIGHT_TILE, HEAVY_TILE = 8, 5


@dataclass
class Tile:
    """Computes nodes at a few positions. Its vectors run `along` an axis, or repeat one element."""

    memory: Memory
    stored: dict[Node, Buffer]
    along: int | None
    known: dict[tuple[Node, Position], str] = field(default_factory=dict)

    @property
    def code(self) -> Function:
        return self.memory.code

    @property
    def kind(self) -> str:
        return self.memory.layout.vector

    def anew(self, along: int | None) -> "Tile":
        return Tile(self.memory, self.stored, along)

    def values(self, node: Node, positions: Sequence[Position]) -> list[str]:
        """Each operation is written for all positions before the next, which interleaves them."""
        rows, columns = node.shape
        positions = [(i if rows > 1 else 0, j if columns > 1 else 0) for i, j in positions]
        missing = [at for at in dict.fromkeys(positions) if (node, at) not in self.known]
        if missing:
            computed = self._compute(node, missing)
            self.known.update(zip(((node, at) for at in missing), computed, strict=True))
        return [self.known[node, at] for at in positions]

    def _compute(self, node: Node, positions: Sequence[Position]) -> list[str]:
        if node in self.stored:
            return [self.memory.load(self.stored[node], at, self.along) for at in positions]
        match node.op:
            case "constant":
                return [self._constant(node.detail)] * len(positions)
            case "integer":
                return [self.memory.repeat(self.code.value(f"sitofp i64 {node.detail} to double"))]
            case "transpose":
                turned = self.anew(None if self.along is None else 1 - self.along)
                return turned.values(node.args[0], [(j, i) for i, j in positions])
            case "gather":
                source = self.stored[node.args[0]]
                return [views.load(self.memory, node, source, at, self.along) for at in positions]
            case "matmul":
                return (dot_product if is_dot_product(node) else product)(self, node, positions)
            case "sum" | "max":
                return self._reduce(node, positions)
        args = [self.values(arg, positions) for arg in node.args]
        if node.op == "store":
            for buffer, values in zip(node.detail, args, strict=True):
                for at, value in zip(positions, values, strict=True):
                    self.memory.write(self.memory.address(buffer, at), value)
            return args[0]
        return [self.apply(node.op, *each) for each in zip(*args, strict=True)]

    def _reduce(self, node: Node, positions: Sequence[Position]) -> list[str]:
        (terms, start), axis = node.args, node.detail
        along = None if self.along == axis else self.along

        def combine(k: Integer, totals: list[str]) -> list[str]:
            values = self.anew(along).values(
                terms, [(i, k) if axis else (k, j) for i, j in positions]
            )
            if node.op == "sum":
                return [self.apply("add", *pair) for pair in zip(totals, values, strict=True)]
            return [
                self.apply("where", self.apply("less", total, value), value, total)
                for total, value in zip(totals, values, strict=True)
            ]

        extent, totals = run_time(terms.shape[axis]), self.values(start, positions)
        return self.code.fold(extent, 1, combine, totals, self.kind, 2)

    def apply(self, op: str, *args: str) -> str:
        """One elementwise operation on vectors."""
        write, kind, width = self.code.value, self.kind, self.memory.layout.width
        masks = f"<{width} x i1>"

        def is_true(vector: str) -> str:
            return write(f"fcmp une {kind} {vector}, zeroinitializer")

        def as_number(mask: str) -> str:
            return write(
                f"select {masks} {mask}, {kind} splat (double 1.0), {kind} zeroinitializer"
            )

        def on_bits(*steps: tuple[str, int]) -> str:
            bits = write(f"bitcast {kind} {args[0]} to <{width} x i64>")
            for instruction, number in steps:
                bits = write(f"{instruction} <{width} x i64> {bits}, splat (i64 {number})")
            return write(f"bitcast <{width} x i64> {bits} to {kind}")

        match op:
            case "copy":
                return args[0]
            case "negative":
                return write(f"fneg {kind} {args[0]}")
            case "where":
                return write(
                    f"select {masks} {is_true(args[0])}, {kind} {args[1]}, {kind} {args[2]}"
                )
            case "and" | "or":
                return as_number(write(f"{op} {masks} {is_true(args[0])}, {is_true(args[1])}"))
            case "power_of_two":
                return on_bits(("shl", 52))
            case "mantissa":
                return on_bits(("and", 2**52 - 1), ("or", 1023 << 52))
            case "exponent":
                shifted = on_bits(("lshr", 52), ("or", (1023 + 52) << 52))
                return self.apply("add", shifted, self._constant(-(2.0**52) - 1023))
        if op in ARITHMETIC:
            return write(f"{ARITHMETIC[op]} {kind} {args[0]}, {args[1]}")
        if op in RELATIONS:
            return as_number(write(f"fcmp {RELATIONS[op]} {kind} {args[0]}, {args[1]}"))
        # fmuladd rounds once where the processor can, and twice elsewhere.
        intrinsic = f"@llvm.{'fmuladd' if op == 'fma' else op}.v{width}f64"
        return write(f"call {kind} {intrinsic}({', '.join(f'{kind} {arg}' for arg in args)})")

    def _constant(self, number: float) -> str:
        return f"splat (double 0x{struct.pack('>d', number).hex()})"


def write_kernel(memory: Memory, kernel: Kernel) -> None:
    layout, (target, *_) = memory.layout, kernel.buffers
    if (first := kernel.results[0]).op == "scatter" and first not in kernel.stored:
        write_kernel(memory, Kernel([target], [graph.constant(0)], {}))
        views.scatter(Tile(memory, kernel.stored, None), first, target)
        return
    nodes = graph.in_order(kernel.results, kernel.stored)
    computed = [each for each in nodes if each not in kernel.stored and each.op not in LEAVES]
    dots, inner = any(map(is_dot_product, computed)), target.axis
    step = 1 if dots else layout.step
    along = None if dots or layout.lanes or target.shape[inner] == 1 else inner
    vectors, lines = -(-target.shape[inner] // step), target.shape[1 - inner]

    has_product = any(each.op == "matmul" for each in computed)
    if dots:
        room = max(1, layout.accumulators * layout.step // PARTS)
        wide = min(room, vectors)
    elif has_product:
        # With lanes, both factors need registers for more than one vector.
        room = layout.accumulators - 2 * layout.lanes
        wide = min(vectors, 8 if lines == 1 else room // (2 if layout.lanes else 4))
    else:
        room = LIGHT_TILE if len(computed) < LIGHT_TILE else HEAVY_TILE
        room = 1 if layout.compact else room
        wide = min(vectors, room)
    evenly = layout.compact or lines == 1 or not has_product or layout.lanes
    unroll = not has_product and vectors * lines * max(4, len(computed)) <= MAX_UNROLLED
    unroll = unroll and not layout.compact

    def tile(strip: Sequence[Integer], block: Sequence[Integer]) -> None:
        positions = [(i, j) if inner else (j, i) for i in block for j in strip]
        values = Tile(memory, kernel.stored, along, known if unroll else {})
        results = [values.values(result, positions) for result in kernel.results]
        for buffer, stores in zip(kernel.buffers, results, strict=True):
            for at, value in zip(positions, stores, strict=True):
                if dots and not layout.lanes:
                    value = memory.code.value(f"extractelement {layout.vector} {value}, i32 0")
                kind = "double" if dots and not layout.lanes else ""
                memory.write(memory.address(buffer, at), value, kind)

    # An array that is updated in place was probably just read from its start to its end.
    # Going backwards then finds the most of it still in the cache.
    backwards = not has_product and any(each.detail is target for each in nodes)
    known: dict[tuple[Node, Position], str] = {}
    across = partial(
        _tiles, memory.code, target.shape[inner], step, wide, unroll, backwards, evenly
    )
    down = partial(_tiles, memory.code, lines, 1, unroll=unroll, backwards=backwards, evenly=True)
    if has_product or vectors <= wide:
        for strip in across():
            for block in down(min(room // len(strip), PADDING)):
                tile(strip, block)
    else:
        for block in down(1):
            for strip in across():
                tile(strip, block)


def _tiles(
    code: Function, extent: int, step: int, most: int, unroll: bool, backwards: bool, evenly: bool
) -> Iterator[Sequence[Integer]]:
    """Loops over an axis in tiles of at most `most` steps, and yields each tile's indices."""
    if isinstance(extent, Rows):
        size = min(1 << (most.bit_length() - 1), PADDING // step)
        with code.loop(0, run_time(extent), size * step) as first:
            yield [first + n * step for n in range(size)]
        return
    steps = -(-extent // step)
    count = -(-steps // most)
    size, larger = divmod(steps, count)
    runs = [(0, size + 1, larger), (larger * (size + 1), size, count - larger)]
    if not evenly:
        full, rest = divmod(steps, most)
        runs = [(0, most, full), (full * most, max(1, rest), int(rest > 0))]
    direction = -1 if backwards else 1
    for start, size, count in runs[::direction]:
        firsts = range(start * step, (start + size * count) * step, size * step)[::direction]
        if unroll or count < 2:
            yield from ([at + n * step for n in range(size)] for at in firsts)
        else:
            with code.loop(firsts.start, firsts.stop, firsts.step) as first:
                yield [first + n * step for n in range(size)]
