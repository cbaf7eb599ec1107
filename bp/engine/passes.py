"""One pass over a run's rows, a tile at a time: to learn from them, or to measure the error."""

from typing import Any

import numpy as np

from bp.compiler.graph import Rows
from bp.compiler.ir import Int, Integer
from bp.compiler.memory import PADDING
from bp.compiler.program import Program
from bp.engine.row_order import row_at
from bp.engine.state import Specialisation, State
from bp.engine.updates import update
from bp.nn import backprop, losses
from bp.nn.network import Network

# Flags for what a pass does besides summing the squared error.
# With GIVE_UP it ends once no run in the batch can be under its goal.
LEARN, SUM_LOSS, GIVE_UP, VALIDATE = 1, 2, 4, 8
MAX_TILE_ROWS, MAX_TILE_FLOATS = 128, 1_000_000


def tile_rows(network: Network) -> int:
    """How many rows go through the network at once."""
    rows = min(MAX_TILE_ROWS, MAX_TILE_FLOATS // sum(network.sizes))
    return max(PADDING, rows // PADDING * PADDING)


class Passes:
    """`run(purpose, epoch)` leaves Σ (ŷ − y)² in `squared`, and the mean E_k in `loss`."""

    def __init__(self, program: Program, spec: Specialisation, state: State) -> None:
        self.program, self.spec, self.state = program, spec, state
        self.squared, self.loss = program.variable(), program.variable()
        outputs = 1, spec.network.sizes[-1]
        self._squares: Any = program.variable(outputs)
        self._losses: Any = program.variable(outputs)
        # A tile of lanes is wider than a plain one, and must be shorter to stay in the cache.
        self._tile = PADDING if program.layout.lanes else tile_rows(spec.network)
        in_parts = spec.large_batch or spec.whole_batch or program.layout.lanes
        self._total = []
        if in_parts and not spec.row_by_row:
            self._total = state.per_weight("gradient", lasting=spec.whole_batch)
        self.run = program.function(self._run_pass, 2)

    def update_from_total(self, rows: Int, step: Int, epoch: Int) -> None:
        number = self.program.number
        changes = update(
            self.spec, self.state, self._total, number(rows), number(step), number(epoch)
        )
        self.program.assign(*changes)
        self.program.assign(*((total, 0) for total in self._total))

    def _run_pass(self, purpose: Int, epoch: Int) -> None:
        program, code, learns = self.program, self.program.code, purpose & LEARN
        first = (purpose & VALIDATE).choose(program.integer("rows"), 0)
        end = program.integer("rows") + (purpose & VALIDATE).choose(
            program.integer("validation_rows"), 0
        )
        steps_before = (epoch - 1) * program.integer("updates_per_epoch")
        program.assign((self._squares, 0), (self._losses, 0))
        if self.spec.row_by_row:
            with code.loop(first, end) as row:
                self._run_tile(purpose, row, 1, steps_before + row + 1, epoch)
        else:
            batch = learns.choose(program.integer("batch"), end)
            with code.loop(first, end, batch) as start:
                stop, step = (start + batch).at_most(end), steps_before + start // batch + 1
                with code.loop(start, stop, self._tile) as row:
                    rows = Rows(self._tile, (stop - row).at_most(self._tile))
                    self._run_tile(purpose, row, rows, step, epoch)
                if self._total and not self.spec.whole_batch:
                    with code.when(learns):
                        self.update_from_total(stop - start, step, epoch)
        mean_loss = self._losses.sum() / program.number(end - first)  # (5.16)
        program.assign((self.squared, self._squares.sum()), (self.loss, mean_loss))

    def _run_tile(self, purpose: Int, first: Int, rows: int, step: Int, epoch: Int) -> None:
        program, spec, state, network = self.program, self.spec, self.state, self.spec.network
        # Each layer's outputs, for the rows themselves and then for each of their twins.
        copies: list[list[Any]] = [
            [program.variable((rows, size)) for size in network.sizes]
            for _ in range(1 + spec.twins)
        ]
        y: Any = program.variable((rows, network.sizes[-1]))
        self._read_rows(purpose, first, rows, [outputs[0] for outputs in copies], y)
        for outputs in copies:
            for depth, (layer, own) in enumerate(
                zip(network.layers, state.parameters, strict=True)
            ):
                program.assign(
                    (outputs[depth + 1], backprop.layer_output(layer, own, outputs[depth]))
                )
        y_hat, *twins = (outputs[-1] for outputs in copies)
        program.assign((self._squares, self._squares + ((y_hat - y) ** 2).sum(axis=0)))

        with program.code.when(purpose & SUM_LOSS):
            terms = losses.loss_terms(spec.loss, network.output, y_hat, y)
            strength = state.hint_weight * program.number(~(purpose & VALIDATE))
            terms = sum((losses.hint_penalty(y_hat, twin, strength) for twin in twins), terms)
            program.assign((self._losses, self._losses + terms.sum(axis=0)))
        with program.code.when(purpose & LEARN):
            self._learn(self._gradient(copies, y), rows, step, epoch)
        with program.code.when(purpose & GIVE_UP):
            program.code.leave_if(~program.any(self._squares.sum() < state.goal))

    def _read_rows(self, purpose: Int, first: Int, rows: int, inputs: list[Any], y: Any) -> None:
        program, (width, *_, outputs) = self.program, self.spec.network.sizes
        shuffled = purpose & LEARN & program.integer("shuffle")
        all_inputs, targets = (
            program.table("inputs", np.float64),
            program.table("targets", np.float64),
        )

        def read(index: Integer) -> None:
            def sources(lane: Integer) -> list[tuple[Any, str]]:
                row = row_at(program, first + index, shuffled, lane)
                start = row * (len(inputs) * width)
                pairs = [(x, all_inputs.address(start + n * width)) for n, x in enumerate(inputs)]
                return [*pairs, (y, targets.address(row * outputs))]

            program.read_row(index, sources)

        if isinstance(rows, Rows):
            with program.code.loop(0, rows.count) as index:
                read(index)
        else:
            read(0)

    def _gradient(self, copies: list[list[Any]], y: Any) -> list[Any]:
        """For each array of weights, summed over the tile's rows and their twins."""
        layers, strength = self.spec.network.layers, self.state.hint_weight
        (y_hat, *twins), through = (
            (outputs[-1] for outputs in copies),
            layers[-1].activation.backward,
        )
        g = backprop.output_error(layers[-1], self.spec.loss, y_hat, y)
        for twin in twins:
            g = g + through(y_hat, losses.hint_error(y_hat, twin, strength))
        twins_g = [through(twin, losses.hint_error(twin, y_hat, strength)) for twin in twins]
        total: list[Any] = self._total or [0] * len(self.state.weights)
        for outputs, own_g in zip(copies, [g, *twins_g], strict=True):
            errors = backprop.backward(layers, self.state.parameters, outputs, own_g)
            parts = [part for pair in backprop.gradient(layers, outputs, errors) for part in pair]
            total = [before + part for before, part in zip(total, parts, strict=True)]
        return total

    def _learn(self, gradient: list[Any], rows: int, step: Int, epoch: Int) -> None:
        program, count = self.program, 1
        if self._total:
            program.assign(*zip(self._total, gradient, strict=True))
            return
        if isinstance(rows, Rows):
            # The copy keeps the rule's terms out of the sum, so it rounds as a stored total would.
            gradient, count = [np.copy(each) for each in gradient], program.number(rows.count)  # type: ignore[assignment]
        times = program.number(step), program.number(epoch)
        program.assign(*update(self.spec, self.state, gradient, count, *times))
