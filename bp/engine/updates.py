"""From a gradient to new weights, by way of the rule."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from bp.compiler.symbols import Symbol
from bp.engine.contract import RATE, apply_rule, kept_by
from bp.engine.state import Specialisation, State
from bp.nn.backprop import batch_gradient

Assignments = list[tuple[Symbol, Any]]


def update(
    spec: Specialisation, state: State, gradient: Sequence[Any], rows: Any, step: Any, epoch: Any
) -> list[Assignments]:
    """The assignments for each array of weights, and then those for the values that they share.

    `gradient` is summed over `rows` rows.
    """
    by_array, shared = [], {}
    for index, (weight, summed) in enumerate(zip(state.weights, gradient, strict=True)):
        decay = state.decay if spec.decays and index % 2 == 0 else 0
        slope = batch_gradient(summed, weight, rows, spec.mean, decay)
        change, kept = _ask_rule(spec, state, index, slope, step, epoch)
        by_array.append([(weight, weight + change)])  # (5.5)
        for name, variables in state.rule_values.items():
            if name in spec.rule.shared:
                shared[name] = variables[index], kept[name]
            else:
                by_array[-1].append((variables[index], kept[name]))
    return [*by_array, [*shared.values()]]


def next_rate(spec: Specialisation, state: State, step: Any, epoch: Any) -> Any:
    """The η that update number `step` will use, as far as the rule tells."""
    if RATE not in spec.rule.shared:
        return state.eta
    return _ask_rule(spec, state, 0, np.zeros_like(state.weights[0]), step, epoch)[1][RATE]


def _ask_rule(
    spec: Specialisation, state: State, index: int, gradient: Any, step: Any, epoch: Any
) -> tuple[Any, dict[str, Any]]:
    rule = spec.rule
    given = {"gradient": gradient, "weight": state.weights[index], "step": step, "epoch": epoch}
    given |= {"eta": state.eta, "loss": state.loss, "max_epochs": state.max_epochs}
    kept = {name: Symbol(0) for name in kept_by(rule.function)}
    kept |= {name: variables[index] for name, variables in state.rule_values.items()}
    return apply_rule(rule.function, given, kept, state.key_values | rule.fixed_keys)
