"""Updates in plain NumPy, with every number that a hand calculation would show."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from bp.arrays import Floats, Mask
from bp.engine.contract import Rule, apply_rule, checked_rule, kept_by
from bp.engine.damping import DampedTrainer
from bp.engine.examples import Examples, Group
from bp.engine.initialisation import design, starting_parameters
from bp.engine.settings import Settings
from bp.engine.training import Training
from bp.errors import InputError
from bp.nn import backprop, losses
from bp.nn.layers import Dense
from bp.nn.network import Network

MAX_WEIGHTS, MAX_NUMBERS = 2000, 5_000_000
# Each row's own gradient is worked out in batches of up to this many rows.
MAX_SEPARATE_ROWS = 6


class WorkedUpdate(NamedTuple):
    """Lists have an entry for each layer. Values for each weight are flat, as a network's are."""

    step: int
    epoch: int
    #: The batch, by its places among the rows.
    rows: range
    y: Floats
    #: These begin with the inputs.
    outputs: list[Floats]
    #: Each unit's weighted sum, before its threshold is subtracted.
    sums: list[Floats]
    errors: list[Floats]
    #: ∂E_k/∂w for each row of a small batch, its sum over the batch, and what the rule is given.
    row_gradients: list[Floats]
    summed: Floats
    gradient: Floats
    before: Floats
    after: Floats
    #: The values that the rule keeps, after the update: a number, or one for each weight.
    kept: dict[str, float | Floats]
    #: E_k for each row, before the update and after it.
    losses: Floats
    losses_after: Floats


class WorkedExample:
    """Run 0 of some settings, with the rows of x and y taken in order."""

    def __init__(self, settings: Settings, x: Floats, y: Floats) -> None:
        if isinstance(settings.weight_decay, str) or settings.ensemble > 1:
            raise InputError(
                "a trace follows one network; give ensemble=1 and a number as weight_decay"
            )
        self.settings, self.x, self.y = settings, x, y
        self.network: Network = design(settings, x.shape[1], y.shape[1])
        if self.network.size > MAX_WEIGHTS:
            raise InputError(
                f"a trace is limited to {MAX_WEIGHTS:,} weights; this has {self.network.size:,}"
            )
        self._weight_decay = settings.weight_decay
        self._decay = np.where(self.network.is_weight, self._weight_decay, 0.0)
        self._kept: dict[str, float | Floats] = {}
        self._training: Training | None = None

    @np.errstate(all="ignore")
    def updates(self, row: int, steps: int) -> list[WorkedUpdate]:
        """From the batch that holds `row`, which counts from 0."""
        if steps * (self._batch * sum(self.network.sizes) + self.network.size) > MAX_NUMBERS:
            raise InputError(
                f"a trace is limited to {MAX_NUMBERS:,} numbers; lower steps or batch_size"
            )
        [weights], worked = (
            starting_parameters(self.network, self.settings, range(1)),
            list[WorkedUpdate](),
        )
        for step, (epoch, rows) in zip(range(1, steps + 1), self._batches(row), strict=False):
            if step == 1 or epoch != worked[-1].epoch:
                loss = float(self._losses(weights, range(len(self.x))).mean())
            worked.append(self._update(weights, rows, step, epoch, loss))
            weights = worked[-1].after
            if not np.isfinite([*weights, *worked[-1].losses, *worked[-1].losses_after]).all():
                raise InputError(f"update {step} diverges; lower eta, or use smaller numbers")
        return worked

    @property
    def _batch(self) -> int:
        return self.settings.rows_per_update(len(self.x))

    @cached_property
    def _rule(self) -> Rule:
        return checked_rule(self.settings.rule_function, self.settings.rule_keys)

    def _batches(self, row: int) -> Iterator[tuple[int, range]]:
        epoch, first = 1, row // self._batch * self._batch
        while True:
            for start in range(first, len(self.x), self._batch):
                yield epoch, range(start, min(start + self._batch, len(self.x)))
            epoch, first = epoch + 1, 0

    def _losses(self, weights: Floats, rows: range) -> Floats:
        network, loss = self.network, self.settings.loss
        y_hat = backprop.forward(network.layers, network.split(weights), self.x[rows])[-1]
        penalty = losses.decay_penalty(weights * network.is_weight, self._weight_decay)
        return np.asarray(
            losses.loss_terms(loss, network.output, y_hat, self.y[rows]).sum(1) + penalty
        )

    def _update(
        self, weights: Floats, rows: range, step: int, epoch: int, loss: float
    ) -> WorkedUpdate:
        network, settings = self.network, self.settings
        layers, arrays = network.layers, network.split(weights)
        outputs = backprop.forward(layers, arrays, self.x[rows])
        g = backprop.output_error(layers[-1], settings.loss, outputs[-1], self.y[rows])
        errors = backprop.backward(layers, arrays, outputs, g)

        def gradient_over(some: slice) -> Floats:
            parts = [x[some] for x in outputs], [error[some] for error in errors]
            return network.join(backprop.gradient(layers, arrays, *parts))

        summed = gradient_over(slice(None))
        mean = settings.reduction == "mean" and settings.uses("reduction")
        gradient = backprop.batch_gradient(summed, weights, len(rows), mean, self._decay)
        if settings.is_second_order:
            after = self._damped_step(step)
        else:
            after = weights + self._change(weights, gradient, step, epoch, loss)  # (5.5)
        separate = range(len(rows) if 1 < len(rows) <= MAX_SEPARATE_ROWS else 0)
        return WorkedUpdate(
            step=step,
            epoch=epoch,
            rows=rows,
            y=self.y[rows],
            outputs=outputs,
            sums=[
                layer.net_input(x, own) + own.theta * isinstance(layer, Dense)
                for layer, x, own in zip(layers, outputs, arrays, strict=False)
            ],
            errors=errors,
            row_gradients=[gradient_over(slice(k, k + 1)) for k in separate],
            summed=summed,
            gradient=gradient,
            before=weights,
            after=after,
            kept=self._kept,
            losses=self._losses(weights, rows),
            losses_after=self._losses(after, rows),
        )

    def _change(
        self, weights: Floats, gradient: Floats, step: int, epoch: int, loss: float
    ) -> Floats:
        settings, function, rule = self.settings, self.settings.rule_function, self._rule
        given = {
            "gradient": gradient,
            "weight": weights,
            "step": step,
            "epoch": epoch,
            "loss": loss,
        }
        given |= {"eta": settings.eta, "max_epochs": settings.max_epochs}
        kept = {
            name: self._kept.get(name, 0) + np.zeros_like(weights) for name in kept_by(function)
        }
        change, kept = apply_rule(function, given, kept, settings.rule_keys)
        self._kept = {
            name: float(np.ravel(value)[0])
            if name in rule.shared
            else value + np.zeros_like(weights)
            for name, value in kept.items()
            if name in rule.reads
        }
        return np.asarray(change)

    def _damped_step(self, epoch: int) -> Floats:
        """Levenberg–Marquardt already runs in NumPy, so this is the engine's own epoch."""
        rows = len(self.x)
        if self._training is None:
            unused: Mask = np.zeros(rows, bool)
            examples = Examples(self.x[:, None], self.y, unused, np.full(rows, -1))
            group = Group(range(1), 0, rows, 0, weight_decay=self._weight_decay)
            endless = replace(self.settings, goal_mse=0.0, max_epochs=MAX_NUMBERS)
            self._training = Training(self.network, endless, examples, [group])
        self._training.advance(epoch)
        assert isinstance(self._training.trainer, DampedTrainer)
        self._kept = {"mu": float(self._training.trainer.mu[0])}
        return np.array(self._training.parameters[0])
