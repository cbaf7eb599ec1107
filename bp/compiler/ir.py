"""Writes functions in LLVM's assembly language: instructions, whole numbers, loops and branches.

The text is written directly, which takes a tenth of the time that `llvmlite.ir` does.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any


class Function:
    """The text of one function. Every instruction's result gets a new name."""

    def __init__(self, signature: str) -> None:
        self._signature, self._numbers, self._block = signature, count(), "start"
        self._start: dict[str, str] = {}
        self._lines: list[str] = []
        self._exits: list[str] = []

    def text(self) -> str:
        start = [f"{name} = {instruction}" for name, instruction in self._start.items()]
        body = [*start, *self._lines, "ret void"]
        return "\n".join([f"define {self._signature} nounwind {{", "start:", *body, "}"])

    def do(self, instruction: str) -> None:
        self._lines.append(instruction)

    def value(self, instruction: str) -> str:
        self._lines.append(f"{(name := f'%v{next(self._numbers)}')} = {instruction}")
        return name

    def integer(self, instruction: str) -> "Int":
        return Int(self, self.value(instruction))

    def allocate(self, kind: str) -> str:
        """Room on the stack, which LLVM replaces with registers where it can."""
        return self.at_start(f"%v{next(self._numbers)}", f"alloca {kind}, align 64")

    def at_start(self, name: str, instruction: str) -> str:
        """A value that is worked out once, when the function starts."""
        self._start[name] = instruction
        return name

    def pointer(self, base: str, index: "Integer", kind: str = "double") -> str:
        """The constant part is added last, where the processor adds it for free."""
        if isinstance(index, Int):
            base = self.value(f"getelementptr {kind}, ptr {base}, i64 {index.name}")
            index = index.offset
        return self.value(f"getelementptr {kind}, ptr {base}, i64 {index}") if index else base

    def _label(self) -> str:
        return f"b{next(self._numbers)}"

    def _enter(self, label: str) -> None:
        self.do(f"{label}:")
        self._block = label

    def _branch(self, condition: "Integer", then: str, otherwise: str) -> None:
        self.do(
            f"br i1 {self.value(f'icmp ne i64 {condition}, 0')}, label %{then}, label %{otherwise}"
        )

    @contextmanager
    def when(self, condition: "Integer") -> Iterator[None]:
        then, after = self._label(), self._label()
        self._branch(condition, then, after)
        self._enter(then)
        yield
        self.do(f"br label %{after}")
        self._enter(after)

    @contextmanager
    def loop(
        self,
        start: "Integer",
        stop: "Integer",
        step: "Integer" = 1,
        carried: list[str] | None = None,
        kind: str = "",
    ) -> Iterator["Int"]:
        """As `range`, but the body always runs once.

        `carried` holds values of type `kind`. The body replaces them for its next round.
        """
        carried = [] if carried is None else carried
        firsts, before, body, after = (
            [f"{start}", *carried],
            self._block,
            self._label(),
            self._label(),
        )
        self.do(f"br label %{body}")
        self._enter(body)
        at, names = len(self._lines), [self.value("") for _ in firsts]
        carried[:] = names[1:]
        self._exits.append(after)
        yield Int(self, names[0])
        self._exits.pop()
        following = Int(self, f"{Int(self, names[0]) + step}")
        for number, (first, then) in enumerate(
            zip(firsts, [following.name, *carried], strict=True)
        ):
            arrivals = f"[{first}, %{before}], [{then}, %{self._block}]"
            self._lines[at + number] += f"phi {kind if number else 'i64'} {arrivals}"
        backwards = isinstance(step, int) and step < 0
        self._branch(following > stop if backwards else following < stop, body, after)
        self._enter(after)

    def leave_if(self, condition: "Integer") -> None:
        """Break out of the innermost loop."""
        self._branch(condition, self._exits[-1], onwards := self._label())
        self._enter(onwards)

    def fold(
        self,
        extent: "Integer",
        step: int,
        body: Callable[["Integer", list[str]], list[str]],
        carried: Sequence[str],
        kind: str,
        unroll: int,
    ) -> list[str]:
        """`carried = body(k, carried)` for k in range(0, extent, step), `unroll` steps a round."""
        values, stride = list(carried), step * unroll
        done = extent
        if isinstance(extent, int):
            done = extent // stride * stride if extent >= 2 * stride else 0
        else:
            stride = step
        if done:
            with self.loop(0, done, stride, values, kind) as k:
                for offset in range(0, stride, step):
                    values[:] = body(k + offset, values)
        if isinstance(extent, int) and isinstance(done, int):
            for rest in range(done, extent, step):
                values = body(rest, values)
        return values

    def repeat(
        self, extent: int, step: int, body: Callable[["Integer"], None], unroll: int
    ) -> None:
        """As `fold`, for a body that carries nothing."""

        def carrying(k: Integer, nothing: list[str]) -> list[str]:
            body(k)
            return nothing

        self.fold(extent, step, carrying, [], "", unroll)


def _arithmetic(instruction: str) -> Callable[["Int", "Integer"], "Int"]:
    return lambda a, b: a.function.integer(f"{instruction} i64 {a}, {b}")


def _comparison(relation: str) -> Callable[["Int", "Integer"], "Int"]:
    return lambda a, b: a.function.integer(
        f"zext i1 {a.function.value(f'icmp {relation} i64 {a}, {b}')} to i64"
    )


@dataclass(frozen=True)
class Int:
    """A 64-bit whole number at run time: a named value plus a constant. It wraps on overflow.

    Comparisons give 1 or 0, and `>>` shifts zeros in.
    """

    function: Function
    name: str
    offset: int = 0

    def __format__(self, _: str) -> str:
        if not self.offset:
            return self.name
        return self.function.value(f"add i64 {self.name}, {self.offset}")

    def __add__(self, other: "Integer") -> "Int":
        if isinstance(other, int):
            return Int(self.function, self.name, self.offset + other)
        total = self.function.integer(f"add i64 {self.name}, {other.name}")
        return total + (self.offset + other.offset)

    def __mul__(self, other: "Integer") -> "Int":
        if isinstance(other, int):
            return self.function.integer(f"mul i64 {self.name}, {other}") + self.offset * other
        return self.function.integer(f"mul i64 {self}, {other}")

    __radd__, __rmul__ = __add__, __mul__
    __sub__, __floordiv__ = _arithmetic("sub"), _arithmetic("sdiv")
    __and__, __or__, __xor__ = _arithmetic("and"), _arithmetic("or"), _arithmetic("xor")
    __lshift__, __rshift__ = _arithmetic("shl"), _arithmetic("lshr")
    __lt__, __gt__, equals = _comparison("slt"), _comparison("sgt"), _comparison("eq")

    def __invert__(self) -> "Int":
        """Logical not."""
        return self.equals(0)

    def choose(self, then: Any, otherwise: Any) -> "Int":
        condition = self.function.value(f"icmp ne i64 {self}, 0")
        return self.function.integer(f"select i1 {condition}, i64 {then}, i64 {otherwise}")

    def at_most(self, limit: "Integer") -> "Int":
        return (self < limit).choose(self, limit)


Integer = Int | int
