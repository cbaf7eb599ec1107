"""Worked updates as JSON, for programs. docs/homework.md has the format."""

import json
from collections.abc import Sequence
from typing import Any

from bp.arrays import Floats
from bp.engine.worked_example import WorkedExample, WorkedUpdate
from bp.nn.network import Network


def as_json(example: WorkedExample, updates: Sequence[WorkedUpdate], numbers: Sequence[int]) -> str:
    """`numbers` are the rows' numbers in their table."""
    settings, network = example.settings, example.network
    facts = {
        "sizes": network.sizes,
        "activations": network.activations,
        "loss": settings.loss,
        "rule": settings.rule,
        "eta": settings.eta if settings.uses("eta") else None,
        "keys": settings.rule_keys,
        "steps": [_step(network, update, numbers) for update in updates],
    }
    return json.dumps(facts, ensure_ascii=False, default=lambda array: array.tolist())


def _step(network: Network, update: WorkedUpdate, numbers: Sequence[int]) -> dict[str, Any]:
    def by_layer(flat: Floats) -> dict[str, list[Floats]]:
        arrays = network.split(flat)
        return {
            "weights": [own.w for own in arrays],
            "thresholds": [own.theta[0] for own in arrays],
        }

    return {
        "step": update.step,
        "epoch": update.epoch,
        "rows": [numbers[place] for place in update.rows],
        "x": update.outputs[0],
        "y": update.y,
        "sums": update.sums,
        "outputs": update.outputs[1:],
        "errors": update.errors,
        "loss": update.losses.mean(),
        "before": by_layer(update.before),
        "gradient": by_layer(update.gradient),
        "change": by_layer(update.after - update.before),
        "after": by_layer(update.after),
        "kept": {k: x if isinstance(x, float) else by_layer(x) for k, x in update.kept.items()},
        "loss_after": update.losses_after.mean(),
    }
