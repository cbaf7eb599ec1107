"""Trains a population in compiled code: packs its runs into blocks, and repacks as runs end."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from bp.arrays import Floats, Indices
from bp.engine.contract import checked_rule
from bp.engine.cost import first_order_epoch
from bp.engine.epochs import TrainingLoop
from bp.engine.passes import tile_rows
from bp.engine.population import Population
from bp.engine.scheduling import scheduler_for
from bp.engine.state import Specialisation

# Between calls Python repacks, reports progress and notices Ctrl-C.
SHORTEST_CALL_NS, LONGEST_CALL_NS = 3e6, 3e8
MAX_BLOCK_FLOATS = 500_000
# Rows beyond this many numbers are likely to have left the cache since the last epoch.
CACHED_FLOATS = 30_000


class _Block(NamedTuple):
    """Runs with the same numbers of rows, which one call trains."""

    members: Indices
    loop: TrainingLoop
    epoch_ns: float


class CompiledTrainer:
    """For every rule that works on each weight's gradient."""

    def __init__(self, runs: Population, exact_curves: bool) -> None:
        self._runs, self._exact_curves = runs, exact_curves
        self._scheduler = scheduler_for(_specialisation(runs))

    def operations(self) -> Floats:
        runs = self._runs
        epoch = first_order_epoch(self._scheduler.spec, runs.rows, runs.updates_per_epoch)
        return runs.named["epochs"] * epoch

    def next_round(self, until: int, threads: int) -> tuple[list[Callable[[], None]], int]:
        """A call for each block of the runs that go on, and the epoch that they will reach."""
        scheduler, runs = self._scheduler, self._runs
        ends_early = runs.settings.goal_mse > 0 or runs.settings.early_stopping
        # A finished run leaves its lane idle until the round ends, so rounds grow with the epochs.
        epochs = min(until - runs.done, runs.done / 10 + 1 if ends_early else math.inf)
        blocks = []
        for members in runs.running():
            rows = int(runs.rows[members[0]] + runs.validation_rows[members[0]])
            lanes = scheduler.use_lanes(len(members), rows * epochs if runs.done else math.inf)
            loop = self._loop(lanes)
            batch = loop.executable.layout.copies * scheduler.groups_at_once(lanes)
            room = MAX_BLOCK_FLOATS // (
                loop.executable.group_size * scheduler.groups_at_once(lanes)
            )
            most = batch * max(1, min(room, math.ceil(len(members) / batch / threads)))
            for some in np.split(members, range(most, len(members), most)):
                blocks.append(_Block(some, loop, rows * scheduler.row_ns(lanes, len(some))))
        epoch_ns = max(block.epoch_ns for block in blocks)
        if not any(block.loop.executable.layout.lanes for block in blocks):
            epochs = math.inf
        epochs = min(max(epochs, SHORTEST_CALL_NS / epoch_ns), LONGEST_CALL_NS / epoch_ns)
        stop = min(until, runs.done + math.ceil(epochs))
        return [partial(self._train_block, block, stop) for block in blocks], stop

    def _loop(self, lanes: bool) -> TrainingLoop:
        """The loop for a layout, with room made for what it remembers of each run."""
        runs = self._runs
        loop, count = self._scheduler.loop(lanes), len(runs.numbers)
        for name, variables in loop.state.arrays.items():
            if name not in runs.arrays:
                runs.arrays[name] = [np.zeros((count, *each.shape)) for each in variables]
        for key, array in zip(loop.state.keys, runs.arrays["keys"], strict=True):
            array[:] = runs.settings.rule_keys[key]
        return loop

    def _train_block(self, block: _Block, until: int) -> None:
        runs = self._runs
        settings, executable, state = runs.settings, block.loop.executable, block.loop.state
        layout, last = executable.layout, block.members[-1]
        # Spare lanes repeat the last run.
        members = np.append(block.members, [last] * (-len(block.members) % layout.copies)).astype(
            np.int64
        )
        members, workspace = (
            members.reshape(-1, layout.copies),
            executable.workspace(len(members) // layout.copies),
        )
        pairs = [(runs.numbers, executable.view_of_numbers(workspace, [*state.numbers.values()]))]
        for name, variables in state.arrays.items():
            views = (executable.view(workspace, variable) for variable in variables)
            pairs += zip(runs.arrays[name], views, strict=True)
        for array, view in pairs:
            view[...] = array[members]
        rows, at_once = int(runs.rows[last]), self._scheduler.groups_at_once(layout.lanes)
        batch = settings.rows_per_update(rows)
        shuffle = settings.shuffle and batch < rows
        executable.run(
            workspace,
            at_once,
            inputs=runs.inputs,
            targets=runs.targets,
            row_weights=runs.row_weights,
            first_row=runs.first[members],
            rows=rows,
            validation_rows=int(runs.validation_rows[last]),
            batch=batch,
            updates_per_epoch=int(runs.updates_per_epoch[last]),
            shuffle=int(shuffle),
            order=np.zeros(
                (1 + rows * (shuffle if layout.lanes else 2), at_once * layout.copies), np.uint32
            ),
            prefetch=int(rows * runs.inputs[0].size > CACHED_FLOATS),
            hard_count=np.zeros(1, np.int64),
            seed=settings.seed,
            run=runs.run_numbers[members],
            done=runs.done,
            until=until,
            max_epochs=settings.max_epochs,
            has_goal=int(settings.goal_mse > 0),
            exact_curves=int(self._exact_curves or settings.goal_mse > 0 or batch == rows),
            member=members,
            curves=runs.curves,
            log_epochs=runs.log_epochs,
            log_length=len(runs.log_epochs),
            logged_before=int(runs.log_epochs.searchsorted(runs.done + 1)),
            logged=np.zeros(1, np.int64),
        )
        for array, view in pairs:
            array[members] = view


def _specialisation(runs: Population) -> Specialisation:
    network, settings, size = runs.network, runs.settings, runs.settings.batch_size
    return Specialisation(
        network=network,
        loss=settings.loss,
        rule=checked_rule(settings.rule_function, settings.rule_keys),
        row_by_row=size == 1,
        whole_batch=size == "full",
        large_batch=size != "full" and size > tile_rows(network),
        mean=settings.reduction == "mean" and size != 1,
        decays=settings.weight_decay != 0,
        weighted=runs.row_weights is not None,
        twins=runs.inputs.shape[1] - 1,
    )
