"""Trains many networks at once: packs them into blocks, and repacks the survivors as runs end."""

import math
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from bp.arrays import Floats, Indices
from bp.engine.compiled import train_across_networks, train_across_units
from bp.engine.examples import Examples
from bp.engine.layout import lay_out, nanoseconds_per_row
from bp.engine.network import Network, starting_parameters
from bp.engine.prediction import read_only
from bp.engine.records import (
    CURVES,
    DIVERGED,
    MEMORIES,
    RULES,
    RUN,
    RUNNING,
    STATUSES,
    Recipe,
    Task,
)
from bp.engine.runs import Runs
from bp.engine.settings import Settings
from bp.engine.vector import LANES

CURVE_POINTS = 100
# A run has diverged once its MSE is this many times the largest squared target.
RUNAWAY = 1e12
# Between calls Python repacks, reports progress and notices Ctrl-C.
SHORTEST_CALL_NS, LONGEST_CALL_NS = 1e6, 3e8

Progress = Callable[[int, int], None]


class Group(NamedTuple):
    """Runs that train on `rows` rows from row `first`, and validate on the `held` after them."""

    runs: range
    first: int
    rows: int
    held: int
    eta: float = math.nan


def curve_marks(max_epochs: int) -> Indices:
    """Epochs evenly spaced on a log scale, so that curves take the same room at any budget."""
    marks = {round(max_epochs ** (step / (CURVE_POINTS - 1))) for step in range(CURVE_POINTS)}
    return np.array(sorted(marks))


class Training:
    """The state of every run in `groups`, which `advance` carries forward."""

    def __init__(
        self,
        network: Network,
        settings: Settings,
        examples: Examples,
        groups: Sequence[Group],
        marks: Indices | None = None,
        exact_curves: bool = True,
    ) -> None:
        self._network, self._settings, self._copies = network, settings, examples.inputs.shape[1]
        self._done, self._exact_curves = 0, exact_curves
        counts = [len(group.runs) for group in groups]
        self._shapes = np.repeat([(group.rows, group.held) for group in groups], counts, axis=0)
        self._eta = np.repeat([float(group.eta) for group in groups], counts)
        runs = np.zeros(sum(counts), RUN)
        runs["first"], runs["eta"] = np.repeat([group.first for group in groups], counts), self._eta
        runs["number"] = np.concatenate([group.runs for group in groups])

        memories = MEMORIES.get(settings.rule, int(settings.alpha > 0))
        self._state = np.zeros((len(runs), 2 + memories, network.size))
        starts = {each: starting_parameters(network, settings, each) for each, *_ in groups}
        np.concatenate([starts[group.runs] for group in groups], out=self._state[:, 0])
        marks = curve_marks(settings.max_epochs) if marks is None else marks
        self._task = Task(
            inputs=read_only(examples.inputs.reshape(-1, network.sizes[0])),
            targets=read_only(examples.targets),
            marks=marks,
            runs=runs,
            curves=np.zeros((len(runs), len(marks), len(CURVES))),
            kept=np.empty((len(runs), network.size)),
        )
        largest = max(1.0, float(examples.targets.max()), -float(examples.targets.min()))
        shapes = dict.fromkeys((group.rows, group.held) for group in groups)
        self._recipes = {shape: self._recipe(*shape, largest) for shape in shapes}

    @property
    def parameters(self) -> Floats:
        """Each run's weights as they stand."""
        return self._state[:, 0].copy()

    def advance(self, until: int, threads: int = 1, progress: Progress | None = None) -> None:
        """Train up to epoch `until`. `progress` hears the epoch and how many runs go on."""
        with ThreadPoolExecutor(threads) as pool:
            while self._done < until and (blocks := self._blocks(threads)):
                stop = min(until, self._done + self._round_length(blocks))
                each = pool.map if threads > 1 and len(blocks) > 1 else map
                list(each(self._train_block, blocks, [stop] * len(blocks)))
                self._done = stop
                if progress:
                    progress(stop, int((self._task.runs["status"] == RUNNING).sum()))

    def finish(self, threads: int = 1, progress: Progress | None = None) -> Runs:
        self.advance(self._settings.max_epochs, threads, progress)
        runs, marks, kept = self._task.runs, self._task.marks, self._task.kept
        diverged = (runs["status"] == DIVERGED) | ~np.isfinite(kept).all(axis=1)
        for values in kept, runs["loss"], runs["mse"], runs["validation_mse"]:
            values[diverged] = np.nan
        rows = self._shapes[:, 0]
        batch = rows if self._settings.batch_size == "full" else self._settings.batch_size
        loss, mse, validation, eta = self._curves()
        return Runs(
            network=self._network,
            parameters=kept,
            status=np.array(STATUSES)[np.where(diverged, DIVERGED, runs["status"])],
            epochs=runs["epochs"].copy(),
            updates=runs["epochs"] * -(-rows // batch),
            kept_epoch=runs["kept_epoch"].copy(),
            eta=self._eta,
            train_mse=runs["mse"].copy(),
            validation_mse=runs["validation_mse"].copy(),
            curve_epochs=marks,
            loss_curve=loss,
            mse_curve=mse,
            validation_curve=validation,
            eta_curve=eta,
        )

    def _curves(self) -> Floats:
        """The curves, each continued past its run's end with what the run ended on."""
        runs, marks, curves = self._task.runs, self._task.marks, self._task.curves
        recorded = np.searchsorted(marks, runs["epochs"], side="right")
        ends = np.column_stack([runs[name] for name in CURVES])
        past_the_end = np.arange(len(marks)) >= recorded[:, None]
        np.copyto(curves, ends[:, None], where=past_the_end[..., None])
        return curves.transpose(2, 0, 1)

    def _recipe(self, rows: int, held: int, largest_target: float) -> Recipe:
        settings, values = self._settings, rows * self._network.sizes[-1]
        goal = settings.goal_mse * values
        return Recipe(
            rule=RULES.index(settings.rule),
            entropy=settings.loss == "cross_entropy",
            rows=rows,
            held=held,
            copies=self._copies,
            batch=settings.rows_per_update(rows),
            mean=settings.reduction == "mean",
            exact_curves=self._exact_curves,
            seed=settings.seed,
            max_epochs=settings.max_epochs,
            patience=settings.patience if settings.early_stopping and held else 0,
            alpha=settings.alpha,
            raise_by=settings.raise_by,
            lower_by=settings.lower_by,
            decay=settings.weight_decay,
            hint_weight=settings.hint_weight,
            # A perceptron's squared error counts its mistakes, and must be below one.
            goal=0.5 if goal and settings.rule == "perceptron" else goal,
            runaway=RUNAWAY * values * largest_target * largest_target,
        )

    def _blocks(self, threads: int) -> list["_Block"]:
        """The running networks, in whichever layout trains each handful faster."""
        blocks, running = [], self._task.runs["status"] == RUNNING
        # Threads that would have no block can share out a block's networks.
        helpers = max(1, threads // max(len(self._recipes), math.ceil(running.sum() / LANES)))
        for shape, recipe in self._recipes.items():
            members = np.flatnonzero(running & (self._shapes == shape).all(axis=1))
            alone, together = (
                sum(shape) * nanoseconds_per_row(self._network, lanes, recipe.batch)
                for lanes in (1, LANES)
            )
            for start in range(0, len(members), LANES):
                some = members[start : start + LANES]
                if together < alone * math.ceil(len(some) / helpers):
                    blocks.append(_Block(some, recipe, LANES, together))
                else:
                    blocks += [_Block(one, recipe, 1, alone) for one in some[:, None]]
        return blocks

    def _round_length(self, blocks: list["_Block"]) -> int:
        epoch_ns = max(block.epoch_ns for block in blocks)
        longest = LONGEST_CALL_NS / epoch_ns
        ends_early = self._settings.goal_mse > 0 or self._settings.early_stopping
        if ends_early and any(block.lanes > 1 for block in blocks):
            # A finished run leaves its lane idle for a tenth of its time at most.
            longest = min(longest, max(self._done / 10, SHORTEST_CALL_NS / epoch_ns))
        return math.ceil(longest)

    def _train_block(self, block: "_Block", until: int) -> None:
        members, recipe, lanes, _ = block
        rows, held = recipe.rows, recipe.held
        layout = lay_out(self._network, lanes, self._state.shape[1], self._copies, rows + held)
        workspace = layout.workspace()
        slots, places = layout.slots_of(workspace)[..., : len(members)], layout.wiring.places
        slots[:, places] = self._state[members].transpose(1, 2, 0)
        shuffled = self._settings.shuffle and recipe.batch < rows
        order = np.zeros((1 + rows * shuffled, lanes), np.uint32)
        span = self._done, until, int(self._task.marks.searchsorted(self._done + 1))
        train = train_across_units if lanes == 1 else train_across_networks
        train(workspace, layout.wiring, self._task, recipe, members, order, span)
        self._state[members] = slots[:, places].transpose(2, 0, 1)


class _Block(NamedTuple):
    members: Indices
    recipe: Recipe
    lanes: int
    epoch_ns: float
