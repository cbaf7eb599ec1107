"""`Symbol`, the stand-in for a NumPy array that records what is done to it."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from bp.compiler import graph
from bp.compiler.graph import Node, Shape

#: The NumPy functions that can be traced. functions.py fills it in.
FUNCTIONS: dict[Any, Callable[..., "Symbol"]] = {}


class TraceError(TypeError):
    """A function did something that cannot be compiled. The message gives a remedy."""


def as_node(value: Any) -> Node:
    if isinstance(value, Symbol):
        return value.node
    if isinstance(value, int | float):
        return graph.constant(value)
    numbers = np.atleast_2d(np.asarray(value, np.float64))
    if value is None or numbers.ndim > 2 or (numbers.size > 1 and np.ptp(numbers) != 0):
        raise TraceError("only single numbers can be mixed with the arguments")
    return graph.constant(numbers.flat[0], (numbers.shape[0], numbers.shape[1]))


def _operator(function: Any, swapped: bool = False) -> Callable[..., "Symbol"]:
    return lambda *args: FUNCTIONS[function](*map(Symbol, args[:: -1 if swapped else 1]))


def _in_place(function: Any) -> Callable[["Symbol", Any], "Symbol"]:
    def apply(self: "Symbol", other: Any) -> "Symbol":
        self.node = FUNCTIONS[function](self, Symbol(other)).node
        return self

    return apply


def _operators(function: Any) -> tuple[Callable[..., "Symbol"], ...]:
    return _operator(function), _operator(function, swapped=True), _in_place(function)


class Symbol:
    """A two-dimensional array of floats whose values are not known yet. True is 1, and false 0."""

    def __init__(self, value: Any, is_mask: bool = False) -> None:
        self.node: Node = value if isinstance(value, Node) else as_node(value)
        #: Whether NumPy's array would hold booleans.
        self.is_mask: bool = value.is_mask if isinstance(value, Symbol) else is_mask

    __add__, __radd__, __iadd__ = _operators(np.add)
    __sub__, __rsub__, __isub__ = _operators(np.subtract)
    __mul__, __rmul__, __imul__ = _operators(np.multiply)
    __truediv__, __rtruediv__, __itruediv__ = _operators(np.divide)
    __floordiv__, __rfloordiv__, __ifloordiv__ = _operators(np.floor_divide)
    __mod__, __rmod__, __imod__ = _operators(np.mod)
    __pow__, __rpow__, __ipow__ = _operators(np.power)
    __and__, __rand__, __iand__ = _operators(np.logical_and)
    __or__, __ror__, __ior__ = _operators(np.logical_or)
    __lt__, __gt__ = _operator(np.less), _operator(np.greater)
    __le__, __ge__ = _operator(np.less_equal), _operator(np.greater_equal)
    __eq__, __ne__ = _operator(np.equal), _operator(np.not_equal)  # type: ignore[assignment]
    __neg__, __abs__ = _operator(np.negative), _operator(np.abs)
    __invert__, __matmul__ = _operator(np.logical_not), _operator(np.matmul)

    @property
    def shape(self) -> Shape:
        return self.node.shape

    @property
    def T(self) -> "Symbol":
        return Symbol(graph.transpose(self.node))

    mT = T

    def reshape(self, rows: int, columns: int) -> "Symbol":
        return Symbol(graph.gather(self.node, graph.positions(self.node).reshape(rows, columns)))

    def astype(self, kind: Any) -> "Symbol":
        if np.dtype(kind) != np.float64:
            raise TraceError("only astype(float) can be compiled")
        return Symbol(self.node)

    def __getitem__(self, key: Any) -> "Symbol":
        """`x[mask]`, on its way to `y[mask] = …`."""
        if not (isinstance(key, Symbol) and key.is_mask):
            raise TraceError("single elements cannot be picked; work on whole arrays")
        return Symbol(self.node)

    def __setitem__(self, key: Any, value: Any) -> None:
        if not (isinstance(key, Symbol) and key.is_mask):
            raise TraceError("single elements cannot be set; use np.where(condition, a, b)")
        self.node = FUNCTIONS[np.where](key, Symbol(value), self).node

    def __getattr__(self, name: str) -> Any:
        """A method such as `x.sum()` is NumPy's function of that name."""
        if name.startswith("_") or not callable(function := getattr(np, name, None)):
            raise AttributeError(f".{name} cannot be compiled; use NumPy's elementwise functions")
        return lambda *args, **options: self.__array_function__(
            function, (), (self, *args), options
        )

    def __array_function__(self, function: Any, _: Any, args: Any, options: Any) -> "Symbol":
        if function not in FUNCTIONS or "out" in options:
            name = f"np.{function.__name__}" + "(out=…)" * ("out" in options)
            raise TraceError(f"{name} cannot be compiled; use arithmetic, np.where and the like")
        return FUNCTIONS[function](*args, **options)

    def __array_ufunc__(self, function: Any, method: str, *args: Any, **options: Any) -> "Symbol":
        called = function if method == "__call__" else getattr(function, method)
        operands = args if method == "at" else map(Symbol, args)
        return self.__array_function__(called, (), operands, options)

    def __bool__(self) -> NoReturn:
        raise TraceError(
            "if, and, or, min and max cannot decide on a value that changes; "
            "use np.where(condition, a, b), &, |, np.minimum or np.maximum"
        )

    def _needs_a_value(self, *_: Any, **__: Any) -> NoReturn:
        raise TraceError(
            "this needs a value that is not known yet; use NumPy's functions on whole arrays, "
            "such as np.sqrt for math.sqrt"
        )

    __float__ = __int__ = __index__ = __iter__ = __len__ = __array__ = _needs_a_value
