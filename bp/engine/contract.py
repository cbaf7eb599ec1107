"""The contract between the engine and an update rule, as docs/rules.md describes it."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bp.compiler import graph
from bp.compiler.graph import SCALAR, Node
from bp.compiler.symbols import Symbol, TraceError, as_node
from bp.engine.rule_files import RuleFunction, located
from bp.errors import InputError

#: What a rule can ask for by name. The first two have a value for each weight.
GIVEN = ("gradient", "weight", "eta", "step", "epoch", "max_epochs", "loss")
#: A kept value of this name is reported as η, if it is the same for all weights.
RATE = "rate"
TRIAL_SHAPE = (3, 2)
FREE = (*graph.LEAVES, "copy", "negative")
ACROSS_WEIGHTS = ("sum", "max", "matmul", "transpose", "gather", "scatter")


def keys_of(function: RuleFunction) -> dict[str, Any]:
    """A rule's keyword-only parameters with their defaults, or else `Parameter.empty`."""
    parameters = inspect.signature(function).parameters.values()
    return {each.name: each.default for each in parameters if each.kind == each.KEYWORD_ONLY}


def apply_rule(
    function: RuleFunction,
    given: Mapping[str, Any],
    kept: Mapping[str, Any],
    keys: Mapping[str, Any],
) -> tuple[Any, dict[str, Any]]:
    """Δw and the new kept values. This works on NumPy arrays and on symbols alike."""
    known = {**given, **kept}
    names = [name for name in _positional(function) if name in known]
    # A rule may change its arguments in place, so it gets its own.
    args = [
        Symbol(x) if isinstance(x, Symbol) else np.array(x, float) for x in map(known.get, names)
    ]
    result = function(
        *args, **{k: Symbol(x) if isinstance(x, Symbol) else x for k, x in keys.items()}
    )
    change, *values = result if isinstance(result, tuple | list) else [result]
    if change is None or len(values) != len(kept):
        wanted = f"Δw and then {', '.join(kept)}" if kept else "just Δw, as it keeps no values"
        raise TraceError(f"the rule must return {wanted}")
    return change, dict(zip(kept, values, strict=True))


def kept_by(function: RuleFunction) -> list[str]:
    return [name for name in _positional(function) if name not in GIVEN]


def _positional(function: RuleFunction) -> list[str]:
    parameters = inspect.signature(function).parameters.values()
    return [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]


@dataclass(frozen=True)
class Rule:
    """A rule that is known to compile. Two are equal if they compute the same."""

    #: Its operations as text. An edit that changes nothing, such as a comment, leaves this alone.
    operations: str
    function: RuleFunction = field(compare=False)
    #: Keys that are compiled in. The others are numbers that can change without compiling again.
    fixed_keys: dict[str, Any] = field(compare=False)
    #: Kept values that are the same for all weights, and so are stored once.
    shared: frozenset[str] = field(compare=False)
    #: The names of the arguments and keys that have any effect.
    reads: frozenset[str] = field(compare=False)
    #: How many operations an update takes for each weight.
    cost: int = field(compare=False)


def checked_rule(function: RuleFunction, keys: Mapping[str, Any]) -> Rule:
    """Trace a rule on a small array, or say in one line where and why it cannot be compiled."""
    # A key that is 0 often switches a term off, which is worth compiling in.
    fixed = {key: x for key, x in keys.items() if type(x) not in (int, float) or x == 0}
    try:
        try:
            rule = _trace(function, keys, fixed)
        except Exception:  # the rule may need its keys' values, as in `if beta > 0.5`
            rule = _trace(function, keys, dict(keys))
        if rule != _trace(function, keys, rule.fixed_keys):
            raise TraceError("the rule changes from call to call; keep no random or global values")
    except Exception as error:
        code = getattr(function, "__code__", None)
        place = (code.co_filename, code.co_firstlineno) if code else (repr(function), 1)
        raise InputError(located(error, *place).replace("TraceError: ", "")) from None
    return rule


def _trace(function: RuleFunction, keys: Mapping[str, Any], fixed: dict[str, Any]) -> Rule:
    kept, shared = kept_by(function), None
    if "gradient" not in _positional(function):
        raise TraceError("a rule needs a parameter named gradient")
    for each in inspect.signature(function).parameters.values():
        if each.name in kept and each.default is not each.empty:
            raise TraceError(f"put * before {each.name} to make it a key, or drop its default")
    # A kept value starts as one number, and stays one unless something per-weight flows into it.
    still_shared = frozenset(kept)
    while shared != still_shared:
        shared = still_shared
        per_weight = {"gradient", "weight", *kept} - shared
        symbols = {
            name: Symbol(Node("variable", (), TRIAL_SHAPE if name in per_weight else SCALAR, name))
            for name in (*GIVEN, *kept, *keys)
        }
        own = {name: symbols[name] for name in kept}
        change, new = apply_rule(function, symbols, own, {k: symbols[k] for k in keys} | fixed)
        results = [as_node(each) for each in (change, *new.values())]
        still_shared = shared & {name for name in kept if as_node(new[name]).shape == SCALAR}
    nodes = graph.in_order(results)
    if any(each.op in ACROSS_WEIGHTS for each in nodes):
        raise TraceError("a rule treats each weight on its own; leave out sums, norms and indexing")
    number = {each: index for index, each in enumerate(nodes)}
    lines = [(each.op, each.detail, each.shape, *map(number.get, each.args)) for each in nodes]
    operations = repr((lines, [number[each] for each in results], kept, [*keys], [*fixed]))
    reads = frozenset(each.detail for each in nodes if each.op == "variable")
    cost = sum(each.shape == TRIAL_SHAPE and each.op not in FREE for each in nodes)
    return Rule(operations, function, fixed, shared, reads, cost)
