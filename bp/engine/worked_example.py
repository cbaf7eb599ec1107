"""One update in plain NumPy, with every number that a hand calculation would show."""

from typing import NamedTuple

import numpy as np

from bp.arrays import Floats
from bp.engine.contract import apply_rule, kept_by
from bp.engine.initialisation import design, starting_parameters
from bp.engine.settings import Settings
from bp.errors import InputError
from bp.nn import backprop, losses
from bp.nn.layers import Parameters
from bp.nn.network import Network

MAX_WEIGHTS = 2000


class WorkedUpdate(NamedTuple):
    """Lists have an entry for each layer, and `outputs` begins with the inputs."""

    settings: Settings
    network: Network
    y: Floats
    outputs: list[Floats]
    #: Each unit's weighted sum, before its threshold is subtracted.
    sums: list[Floats]
    errors: list[Floats]
    before: list[Parameters]
    after: list[Parameters]
    #: E_k for each row, before the update and after it.
    losses: Floats
    losses_after: Floats


@np.errstate(all="ignore")
def work_out(settings: Settings, x: Floats, y: Floats) -> WorkedUpdate:
    """Run 0's first update, on the batch x."""
    if isinstance(strength := settings.weight_decay, str) or settings.ensemble > 1:
        raise InputError(
            "a trace follows one network; give ensemble=1 and a number as weight_decay"
        )
    network = design(settings, x.shape[1], y.shape[1])
    if network.size > MAX_WEIGHTS:
        raise InputError(
            f"a trace is limited to {MAX_WEIGHTS:,} weights; this has {network.size:,}"
        )
    layers, before = (
        network.layers,
        network.split(starting_parameters(network, settings, range(1))[0]),
    )

    def row_losses(parameters: list[Parameters]) -> Floats:
        y_hat = backprop.forward(layers, parameters, x)[-1]
        penalty = sum(losses.decay_penalty(w, strength) for w, _ in parameters)
        return np.asarray(
            losses.loss_terms(settings.loss, network.output, y_hat, y).sum(1) + penalty
        )

    def updated(weight: Floats, summed: Floats, decay: float) -> Floats:
        gradient = backprop.batch_gradient(
            summed, weight, len(x), settings.reduction == "mean", decay
        )
        given = {"gradient": gradient, "weight": weight, "eta": settings.eta, "step": 1, "epoch": 1}
        kept = {name: np.zeros_like(weight) for name in kept_by(settings.rule_function)}
        change, _ = apply_rule(
            settings.rule_function,
            given | {"loss": losses_before.mean(), "max_epochs": settings.max_epochs},
            kept,
            settings.rule_keys,
        )
        return np.asarray(weight + change)  # (5.5)

    outputs, losses_before = backprop.forward(layers, before, x), row_losses(before)
    g = backprop.output_error(layers[-1], settings.loss, outputs[-1], y)
    errors = backprop.backward(layers, before, outputs, g)
    after = [
        Parameters(updated(w, slope.w, strength), updated(theta, slope.theta, 0))
        for (w, theta), slope in zip(
            before, backprop.gradient(layers, before, outputs, errors), strict=True
        )
    ]
    losses_after = row_losses(after)
    if not np.isfinite([*network.join(after), *losses_before, *losses_after]).all():
        raise InputError("this update diverges; lower eta, or use smaller numbers")
    sums = [below @ own.w for below, own in zip(outputs, before, strict=False)]
    return WorkedUpdate(
        settings, network, y, outputs, sums, errors, before, after, losses_before, losses_after
    )
