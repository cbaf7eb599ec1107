"""Trains many networks at once: packs them into blocks, and repacks the survivors as runs end."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from bp.arrays import Floats, Indices
from bp.engine.contract import checked_rule
from bp.engine.epochs import LOGGED, TrainingLoop
from bp.engine.examples import Examples, Group
from bp.engine.initialisation import starting_parameters
from bp.engine.passes import tile_rows
from bp.engine.runs import DIVERGED, RUNNING, STATUSES, Runs, log_spaced_epochs
from bp.engine.scheduling import scheduler_for
from bp.engine.settings import Settings
from bp.engine.state import NUMBERS, Specialisation
from bp.nn.ensemble import member_of, side_by_side
from bp.nn.layers import Parameters
from bp.nn.network import Network

# A run has diverged once its MSE is this many times the largest squared target.
RUNAWAY = 1e12
# Between calls Python repacks, reports progress and notices Ctrl-C.
SHORTEST_CALL_NS, LONGEST_CALL_NS = 3e6, 3e8
MAX_BLOCK_FLOATS = 500_000
# Rows beyond this many numbers are likely to have left the cache since the last epoch.
CACHED_FLOATS = 30_000

Progress = Callable[[int, int], None]


class _Block(NamedTuple):
    """Runs with the same numbers of rows, which one call trains."""

    members: Indices
    loop: TrainingLoop
    epoch_ns: float


class Training:
    """The state of every run in `groups`, which `advance` carries forward."""

    def __init__(
        self,
        network: Network,
        settings: Settings,
        examples: Examples,
        groups: Sequence[Group],
        log_epochs: Indices | None = None,
        exact_curves: bool = True,
    ) -> None:
        # Each member of an ensemble trains as a run of its own.
        self._ensemble, size = network, settings.ensemble
        network = member_of(network, size)
        groups = [g._replace(runs=range(g.runs.start * size, g.runs.stop * size)) for g in groups]
        self._row_weights = examples.weights
        self._network, self._settings, self._exact_curves = network, settings, exact_curves
        self._inputs, self._targets = map(np.ascontiguousarray, (examples.inputs, examples.targets))
        self._scheduler = scheduler_for(_specialisation(network, settings, examples))
        self._done = 0
        counts = [len(group.runs) for group in groups]
        self._first, self._rows, self._validation_rows = np.repeat(
            [(group.first, group.rows, group.validation_rows) for group in groups], counts, axis=0
        ).T
        self._run_numbers = np.concatenate([group.runs for group in groups])
        self._log_epochs = (
            log_spaced_epochs(settings.max_epochs) if log_epochs is None else log_epochs
        )
        self._curves = np.zeros((sum(counts), len(self._log_epochs), len(LOGGED)))

        self._numbers = np.zeros((sum(counts), len(NUMBERS)))
        numbers = self._named = dict(zip(NUMBERS, self._numbers.T, strict=True))
        values = self._rows * network.sizes[-1]
        largest = max(1.0, float(self._targets.max()), -float(self._targets.min()))
        numbers["eta"][:] = np.repeat([group.eta for group in groups], counts)
        numbers["decay"][:] = np.repeat([group.weight_decay for group in groups], counts)
        numbers["hint_weight"][:], numbers["max_epochs"][:] = (
            settings.hint_weight,
            settings.max_epochs,
        )
        numbers["goal"][:] = settings.goal_mse * values
        if network.output == "step" and settings.goal_mse:
            numbers["goal"][:] = 0.5  # a perceptron's squared error counts its mistakes
        numbers["runaway"][:] = RUNAWAY * largest * largest * values
        numbers["patience"][:] = (
            settings.patience * settings.early_stopping * (self._validation_rows > 0)
        )

        starts = {runs: starting_parameters(network, settings, runs) for runs, *_ in groups}
        weights = network.split(np.concatenate([starts[group.runs] for group in groups]))
        #: For each name in a loop's `State.arrays`, its arrays with a first axis over the runs.
        self._arrays = {"weights": [array for pair in weights for array in pair]}

    @property
    def parameters(self) -> Floats:
        """Each run's weights as they stand."""
        return side_by_side(self._ensemble, self._settings.ensemble, self._joined("weights"))

    def advance(self, until: int, threads: int = 1, progress: Progress | None = None) -> None:
        """Train up to epoch `until`. `progress` hears the epoch and how many runs go on."""
        with ThreadPoolExecutor(threads) as pool:
            while self._done < until and (self._named["status"] == RUNNING).any():
                blocks, stop = self._next_round(until, threads)
                each = pool.map if threads > 1 and len(blocks) > 1 else map
                list(each(self._train_block, blocks, [stop] * len(blocks)))
                self._done = stop
                if progress:
                    progress(stop, int((self._named["status"] == RUNNING).sum()))

    def finish(self, threads: int = 1, progress: Progress | None = None) -> Runs:
        self.advance(self._settings.max_epochs, threads, progress)
        self._arrays = {"kept": self._arrays["kept"]}
        numbers, parameters = self._named, self._joined("kept")
        diverged = (numbers["status"] == DIVERGED) | ~np.isfinite(parameters).all(axis=1)
        ends = np.column_stack(
            [numbers[name if name == "rate" else f"kept_{name}"] for name in LOGGED]
        )
        parameters[diverged], ends[diverged, :-1] = np.nan, np.nan
        epochs, outputs = numbers["epochs"].astype(np.int64), self._network.sizes[-1]
        # Each curve goes on past its run's end with the value that the run ended on.
        np.copyto(
            self._curves, ends[:, None], where=(self._log_epochs > epochs[:, None])[..., None]
        )
        validation_values = np.where(self._validation_rows, self._validation_rows * outputs, np.nan)
        for array in self._curves, ends[:, None]:
            array[..., 1] /= self._rows[:, None] * outputs
            array[..., 2] /= validation_values[:, None]
        loss, mse, validation, eta = self._curves.transpose(2, 0, 1)
        batch = self._rows if self._settings.batch_size == "full" else self._settings.batch_size
        runs = Runs(
            network=self._network,
            parameters=parameters,
            status=np.array(STATUSES)[np.where(diverged, DIVERGED, numbers["status"]).astype(int)],
            epochs=epochs,
            updates=epochs * -(-self._rows // batch),
            kept_epoch=numbers["kept_epoch"].astype(np.int64),
            eta=numbers["eta"].copy(),
            weight_decay=numbers["decay"].copy(),
            train_mse=ends[:, 1],
            validation_mse=ends[:, 2],
            curve_epochs=self._log_epochs,
            loss_curve=loss,
            mse_curve=mse,
            validation_curve=validation,
            eta_curve=eta,
        )
        return runs.as_ensembles(self._ensemble, self._settings.ensemble)

    def _joined(self, name: str) -> Floats:
        arrays = self._arrays[name]
        return self._network.join(list(map(Parameters, arrays[::2], arrays[1::2])))

    def _next_round(self, until: int, threads: int) -> tuple[list[_Block], int]:
        """The runs that go on as blocks, and the epoch that they should reach in this round."""
        scheduler, running = self._scheduler, np.flatnonzero(self._named["status"] == RUNNING)
        sizes = self._rows[running] << 32 | self._validation_rows[running]
        ends_early = self._settings.goal_mse > 0 or self._settings.early_stopping
        # A finished run leaves its lane idle until the round ends, so rounds grow with the epochs.
        epochs = min(until - self._done, self._done / 10 + 1 if ends_early else math.inf)
        blocks = []
        for size in np.unique(sizes):
            members = running[sizes == size]
            rows = int(self._rows[members[0]] + self._validation_rows[members[0]])
            lanes = scheduler.use_lanes(len(members), rows * epochs if self._done else math.inf)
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
        return blocks, min(until, self._done + math.ceil(epochs))

    def _loop(self, lanes: bool) -> TrainingLoop:
        """The loop for a layout, with room made for what it remembers of each run."""
        loop, count = self._scheduler.loop(lanes), len(self._numbers)
        for name, variables in loop.state.arrays.items():
            if name not in self._arrays:
                self._arrays[name] = [np.zeros((count, *each.shape)) for each in variables]
        for key, array in zip(loop.state.keys, self._arrays["keys"], strict=True):
            array[:] = self._settings.rule_keys[key]
        return loop

    def _train_block(self, block: _Block, until: int) -> None:
        settings, executable, state = self._settings, block.loop.executable, block.loop.state
        layout, last = executable.layout, block.members[-1]
        # Spare lanes repeat the last run.
        members = np.append(block.members, [last] * (-len(block.members) % layout.copies)).astype(
            np.int64
        )
        members, workspace = (
            members.reshape(-1, layout.copies),
            executable.workspace(len(members) // layout.copies),
        )
        pairs = [(self._numbers, executable.view_of_numbers(workspace, [*state.numbers.values()]))]
        for name, variables in state.arrays.items():
            views = (executable.view(workspace, variable) for variable in variables)
            pairs += zip(self._arrays[name], views, strict=True)
        for array, view in pairs:
            view[...] = array[members]
        rows, at_once = int(self._rows[last]), self._scheduler.groups_at_once(layout.lanes)
        batch = settings.rows_per_update(rows)
        shuffle = settings.shuffle and batch < rows
        executable.run(
            workspace,
            at_once,
            inputs=self._inputs,
            targets=self._targets,
            row_weights=self._row_weights,
            first_row=self._first[members],
            rows=rows,
            validation_rows=int(self._validation_rows[last]),
            batch=batch,
            updates_per_epoch=-(-rows // batch),
            shuffle=int(shuffle),
            order=np.zeros(
                (1 + rows * (shuffle if layout.lanes else 2), at_once * layout.copies), np.uint32
            ),
            prefetch=int(rows * self._inputs[0].size > CACHED_FLOATS),
            hard_count=np.zeros(1, np.int64),
            seed=settings.seed,
            run=self._run_numbers[members],
            done=self._done,
            until=until,
            max_epochs=settings.max_epochs,
            has_goal=int(settings.goal_mse > 0),
            exact_curves=int(self._exact_curves or settings.goal_mse > 0 or batch == rows),
            member=members,
            curves=self._curves,
            log_epochs=self._log_epochs,
            log_length=len(self._log_epochs),
            logged_before=int(self._log_epochs.searchsorted(self._done + 1)),
            logged=np.zeros(1, np.int64),
        )
        for array, view in pairs:
            array[members] = view


def _specialisation(network: Network, settings: Settings, examples: Examples) -> Specialisation:
    size = settings.batch_size
    return Specialisation(
        network=network,
        loss=settings.loss,
        rule=checked_rule(settings.rule_function, settings.rule_keys),
        row_by_row=size == 1,
        whole_batch=size == "full",
        large_batch=size != "full" and size > tile_rows(network),
        mean=settings.reduction == "mean" and size != 1,
        decays=settings.weight_decay != 0,
        weighted=examples.weights is not None,
        twins=examples.inputs.shape[1] - 1,
    )
