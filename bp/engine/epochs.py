"""The compiled training loop: epochs, measuring the error, logging curves and stopping."""

from typing import Any

import numpy as np

from bp.compiler.ir import Int
from bp.compiler.memory import Layout
from bp.compiler.program import Program
from bp.engine import row_order
from bp.engine.passes import GIVE_UP, HARD_ROWS, LEARN, SUM_LOSS, VALIDATE, Passes
from bp.engine.runs import RUNNING
from bp.engine.state import LOGGED, Specialisation, State
from bp.engine.stopping import KEPT_NUMBERS, judge
from bp.engine.updates import next_rate
from bp.nn.losses import decay_penalty


class TrainingLoop:
    """A program that trains runs from epoch `done` to epoch `until`."""

    def __init__(self, spec: Specialisation, layout: Layout) -> None:
        program = self._program = Program(layout)
        self._spec, self.state = spec, State(program, spec)
        self._passes = Passes(program, spec, self.state)
        self._measure = program.function(self._measure_training_rows, 2)

        row_order.find_first_rows(program)
        done, logged = program.integer("done"), program.table("logged", np.int64)
        logged[0] = program.integer("logged_before")
        if spec.whole_batch or "loss" in spec.rule.reads:
            with program.code.when(~done):
                self._measure(SUM_LOSS + LEARN * spec.whole_batch, done)
        with program.code.loop(done + 1, program.integer("until") + 1) as epoch:
            self._run_epoch(epoch)
        self.executable = program.compile()

    def _run_epoch(self, epoch: Int) -> None:
        program, spec, state, when = self._program, self._spec, self.state, self._program.code.when
        logs = epoch.equals(
            program.table("log_epochs", np.int64)[program.table("logged", np.int64)[0]]
        )
        final, validates = (
            epoch.equals(program.integer("max_epochs")),
            program.integer("validation_rows") > 0,
        )
        watched = validates | int("loss" in spec.rule.reads)
        with_loss = (logs | watched) * SUM_LOSS
        # A perceptron is solved by an epoch without a mistake, which learning itself reveals.
        is_perceptron = spec.network.output == "step"

        if spec.whole_batch:
            # One pass gives both this epoch's error and the next epoch's gradient.
            self._passes.update_from_total(program.integer("rows"), epoch, epoch)
            self._measure(with_loss + ~final * LEARN, epoch)
            measured, while_learning = Int(program.code, "1"), state.squared
        else:
            # Without a goal, curves show the errors met while learning, which saves a pass.
            has_goal = program.integer("has_goal")
            measured = watched | final | (logs & program.integer("exact_curves"))
            with when(program.integer("shuffle")):
                row_order.shuffle(program, epoch)
            self._measure(LEARN + ~measured * with_loss, epoch)
            program.assign((while_learning := state.squared_while_learning, state.squared))
            tests_goal = has_goal & ~measured & int(not is_perceptron)
            if self._passes.notes_hard_rows:
                tests_goal = self._test_hard_rows(tests_goal, epoch)
            with when(measured | tests_goal):
                self._measure(measured.choose(with_loss, GIVE_UP), epoch)

        with when(logs | watched | program.any(self._may_stop(while_learning))):
            with when(~with_loss):
                self._measure(SUM_LOSS, epoch)  # for the loss that a run ends on
            with when(validates):
                self._passes.run(VALIDATE + SUM_LOSS, epoch)
                program.assign(
                    (state.validation_loss, self._passes.loss),
                    (state.validation_squared, self._passes.squared),
                )
            sound = (while_learning < state.runaway) & (
                (state.squared < state.runaway) | ~program.number(measured)
            )
            solved = (while_learning if is_perceptron else state.squared) < state.goal
            self._review(epoch, solved, ~sound, program.number(final))
            with when(logs):
                self._log()
            program.code.leave_if(~program.any(state.status == RUNNING))

    def _test_hard_rows(self, tests_goal: Int, epoch: Int) -> Int:
        """Whether the goal still needs testing. A few hard rows often miss it on their own."""
        program, state = self._program, self.state
        tried = tests_goal & (program.table("hard_count", np.int64)[0] > 0)
        with program.code.when(tried):
            self._measure(HARD_ROWS + GIVE_UP, epoch)
        # The margin allows for the rounding of a sum in another order.
        return tests_goal & (~tried | program.any(state.squared < state.goal * (1 + 1e-9)))

    def _may_stop(self, while_learning: Any) -> Any:
        state = self.state
        extreme = (state.squared < state.goal) | ~(while_learning < state.runaway)
        return extreme & (state.status == RUNNING)

    def _measure_training_rows(self, purpose: Int, epoch: Int) -> None:
        program, state = self._program, self.state
        self._passes.run(purpose, epoch)
        program.assign((state.squared, self._passes.squared))
        with program.code.when(purpose & SUM_LOSS):
            decaying = state.parameters * self._spec.decays
            penalty = sum(decay_penalty(each.w, state.decay) for each in decaying)
            program.assign((state.loss, self._passes.loss + penalty))

    def _review(self, epoch: Int, solved: Any, diverged: Any, final: Any) -> None:
        """Judge each run that is still going, and put aside the weights that it would end with."""
        program, state, keep = self._program, self.state, self._program.variable()
        now, running = program.number(epoch), state.status == RUNNING
        status, keeps = judge(state, now, solved, diverged, final)
        next_step = program.number(epoch * program.integer("updates_per_epoch") + 1)
        rate = next_rate(self._spec, state, next_step, now + 1)
        program.assign(
            (keep, keeps),
            (state.status, status),
            (state.epochs, np.where(running, now, state.epochs)),
            (state.rate, np.where(running, rate, state.rate)),
            # A run that has stopped must not prolong the others' tests of the goal.
            (state.goal, np.where(status == RUNNING, state.goal, 0)),
        )
        copied = [
            (state.kept_epoch, now),
            *((state.numbers[old], state.numbers[new]) for old, new in KEPT_NUMBERS.items()),
            *zip(state.kept_weights, state.weights, strict=True),
        ]
        with program.code.when(program.any(keep)):
            program.assign(*((old, np.where(keep, new, old)) for old, new in copied))

    def _log(self) -> None:
        program = self._program
        curves, logged = program.table("curves", np.float64), program.table("logged", np.int64)
        with program.code.loop(0, program.lanes) as lane:
            member = program.table("member", np.int64)[program.copy_in(lane)]
            point = (member * program.integer("log_length") + logged[0]) * len(LOGGED)
            for index, name in enumerate(LOGGED):
                program.write_number(self.state.numbers[name], lane, curves.address(point + index))
        logged[0] = logged[0] + 1
