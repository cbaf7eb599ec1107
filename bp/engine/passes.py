"""One pass over a run's rows: to learn from them, or to measure the error."""

from itertools import chain, product
from typing import Any

import numpy as np

from bp.compiler.graph import Rows
from bp.compiler.ir import Int
from bp.compiler.memory import PADDING
from bp.compiler.program import Program
from bp.engine.row_order import HARD, IN_TURN, SHUFFLED, note_hard_rows, read_rows
from bp.engine.state import Specialisation, State
from bp.engine.updates import Assignments, update
from bp.nn import backprop, losses
from bp.nn.layers import Parameters
from bp.nn.network import Network

# Flags for what a pass does besides summing the squared error. With GIVE_UP it ends as soon as no
# run in the batch can be under its goal. HARD_ROWS takes just those that learning found hardest.
LEARN, SUM_LOSS, GIVE_UP, VALIDATE, HARD_ROWS = 1, 2, 4, 8, 16
MAX_TILE_ROWS, MAX_TILE_FLOATS, LANES_TILE_ROWS = 128, 1_000_000, 24
# Windowed layers read their inputs many times, so a tile of images should stay in the cache.
MAX_IMAGE_TILE_FLOATS = 30_000


def tile_rows(network: Network) -> int:
    """How many rows go through the network at once."""
    room = MAX_IMAGE_TILE_FLOATS if network.windows else MAX_TILE_FLOATS
    rows = min(MAX_TILE_ROWS, room // sum(network.sizes))
    return max(PADDING, rows // PADDING * PADDING)


class Passes:
    """`run(purpose, epoch)` leaves Σ (ŷ − y)² in `squared`, and the mean E_k in `loss`."""

    def __init__(self, program: Program, spec: Specialisation, state: State) -> None:
        self.program, self.spec, self.state, lanes = program, spec, state, program.layout.lanes
        self.squared, self.loss = program.variable(), program.variable()
        #: Sums over the rows so far, for each output.
        self._squares, self._losses = (program.variable((1, spec.network.sizes[-1])) for _ in "ab")
        self._tile = LANES_TILE_ROWS if lanes else tile_rows(spec.network)
        #: The gradient so far, where a batch can take several tiles.
        self._total = []
        if spec.large_batch or spec.whole_batch or (lanes and not spec.row_by_row):
            self._total = state.per_weight("gradient", lasting=spec.whole_batch)
        self._weight: Any = 1
        self.notes_hard_rows = not (lanes or spec.whole_batch)
        self.run = program.function(self._run_pass, 2)

    def update_from_total(self, rows: Int, step: Int, epoch: Int) -> None:
        counts = map(self.program.number, (rows, step, epoch))
        self.program.assign(*chain(*update(self.spec, self.state, self._total, *counts)))
        self.program.assign(*((total, 0) for total in self._total))

    def _run_pass(self, purpose: Int, epoch: Int) -> None:
        program, code, learns = self.program, self.program.code, purpose & LEARN
        rows, hard_count = program.integer("rows"), program.table("hard_count", np.int64)
        first = (purpose & VALIDATE).choose(rows, 0)
        end = (purpose & VALIDATE).choose(rows + program.integer("validation_rows"), rows)
        end = (purpose & HARD_ROWS).choose(hard_count[0], end)
        order = (learns & program.integer("shuffle")).choose(SHUFFLED, IN_TURN)
        order = (purpose & HARD_ROWS).choose(HARD, order)
        hard_count[0] = learns.choose(0, hard_count[0])
        steps_before = (epoch - 1) * program.integer("updates_per_epoch")
        program.assign((self._squares, 0), (self._losses, 0))
        if self.spec.row_by_row:
            with code.loop(first, end) as row:
                self._run_tile(purpose, order, row, 1, steps_before + row + 1, epoch)
        else:
            batch = learns.choose(program.integer("batch"), end)
            with code.loop(first, end, batch) as start:
                stop, step = (start + batch).at_most(end), steps_before + start // batch + 1
                tile = (purpose & GIVE_UP).choose(PADDING, self._tile)
                with code.loop(start, stop, tile) as row:
                    count = Rows(self._tile, (stop - row).at_most(tile))
                    self._run_tile(purpose, order, row, count, step, epoch)
                if self._total and not self.spec.whole_batch:
                    with code.when(learns):
                        self.update_from_total(stop - start, step, epoch)
        mean_loss = self._losses.sum() / program.number(end - first)  # (5.16)
        program.assign((self.squared, self._squares.sum()), (self.loss, mean_loss))

    def _run_tile(
        self, purpose: Int, order: Int, first: Int, rows: int, step: Int, epoch: Int
    ) -> None:
        program, spec, state, network = self.program, self.spec, self.state, self.spec.network
        # Each layer's outputs, for the rows themselves and then for each of their twins.
        copies = [
            [program.variable((rows, n)) for n in network.sizes] for _ in range(1 + spec.twins)
        ]
        y, learns = program.variable((rows, network.sizes[-1])), purpose & LEARN
        weight = self._weight = program.variable((rows, 1)) if spec.weighted else 1
        # Row by row, each update has already taken the next row through the first layer.
        with program.code.when(~(learns & (first > 0)) if state.looks_ahead else 1):
            read_rows(program, order, first, [outputs[0] for outputs in copies], y, weight)
            self._forward(copies, range(1))
        self._forward(copies, range(1, len(network.layers)))
        y_hat, *twins = (outputs[-1] for outputs in copies)
        program.assign((self._squares, self._squares + (weight * (y_hat - y) ** 2).sum(axis=0)))

        with program.code.when(purpose & SUM_LOSS):
            terms = weight * losses.loss_terms(spec.loss, network.output, y_hat, y)
            strength = state.hint_weight * program.number(~(purpose & VALIDATE))
            terms = sum((losses.hint_penalty(y_hat, twin, strength) for twin in twins), terms)
            program.assign((self._losses, self._losses + terms.sum(axis=0)))
        if self.notes_hard_rows:
            with program.code.when(learns & program.integer("has_goal")):
                errors = ((y_hat - y) ** 2).sum(axis=1, keepdims=True)
                share = errors * program.number(program.integer("rows"))
                note_hard_rows(program, order, first, share > 2 * state.goal)
        with program.code.when(learns):
            gradient = self._gradient(copies, y)
            if self._total:
                program.assign(*zip(self._total, gradient, strict=True))
            elif state.looks_ahead:
                changes = self._changes(gradient, rows, step, epoch)
                self._update_and_look_ahead(
                    changes, order, first + 1, copies[0][0], copies[0][1], y
                )
            else:
                program.assign(*chain(*self._changes(gradient, rows, step, epoch)))
        with program.code.when(purpose & GIVE_UP):
            program.code.leave_if(~program.any(self._squares.sum() < state.goal))

    def _forward(self, copies: list[list[Any]], depths: range) -> None:
        """(5.3) in two steps, so that one group's sums overlap with the next group's.

        A windowed layer takes one, as its outputs are too many to go through twice.
        """
        for outputs, depth in product(copies, depths):
            layer, (x, b) = self.spec.network.layers[depth], outputs[depth : depth + 2]
            net = layer.net_input(x, self.state.parameters[depth])
            if depth >= len(self.spec.network.windows):
                self.program.assign((b, net))
                net = b
            self.program.assign((b, layer.activation.forward(net)))

    def _gradient(self, copies: list[list[Any]], y: Any) -> list[Any]:
        """For each array of weights, summed over the tile's rows and their twins."""
        layers, strength = self.spec.network.layers, self.state.hint_weight
        y_hat, *twins = (outputs[-1] for outputs in copies)
        through = layers[-1].activation.backward
        g = self._weight * backprop.output_error(layers[-1], self.spec.loss, y_hat, y)
        for twin in twins:
            g = g + through(y_hat, losses.hint_error(y_hat, twin, strength))
        twins_g = [through(twin, losses.hint_error(twin, y_hat, strength)) for twin in twins]
        total: list[Any] = self._total or [0] * len(self.state.weights)
        for outputs, own_g in zip(copies, [g, *twins_g], strict=True):
            errors = backprop.backward(layers, self.state.parameters, outputs, own_g)
            parts = chain(*backprop.gradient(layers, self.state.parameters, outputs, errors))
            total = [before + part for before, part in zip(total, parts, strict=True)]
        return total

    def _changes(self, gradient: list[Any], rows: int, step: Int, epoch: Int) -> list[Assignments]:
        number, count = self.program.number, 1
        if isinstance(rows, Rows):
            # The copy keeps the rule's terms out of the sum, so it rounds as a stored total would.
            gradient, count = [np.copy(each) for each in gradient], number(rows.count)
        return update(self.spec, self.state, gradient, count, number(step), number(epoch))

    def _update_and_look_ahead(
        self, changes: list[Assignments], order: Int, position: Int, x: Any, b: Any, y: Any
    ) -> None:
        """The first layer's new weights serve the next row while they are still in registers."""
        program, (first, *others) = self.program, changes
        next_x, next_y = program.variable(x.shape), program.variable(y.shape)
        read_rows(
            program, order, position.at_most(program.integer("rows") - 1), [next_x], next_y, 1
        )
        new = Parameters(program.assigned_on_reading(*first), others[0][0][1])
        next_b = backprop.layer_output(self.spec.network.layers[0], new, next_x)
        program.assign(*chain(*others), (b, next_b), (x, next_x), (y, next_y))
