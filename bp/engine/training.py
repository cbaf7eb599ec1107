"""Trains many networks at once, in rounds that threads share."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from operator import call

from threadpoolctl import threadpool_limits

from bp.arrays import Floats, Indices
from bp.engine.blocks import CompiledTrainer
from bp.engine.damping import DampedTrainer
from bp.engine.examples import Examples, Group
from bp.engine.population import Population
from bp.engine.runs import Runs, log_spaced_epochs
from bp.engine.settings import Settings
from bp.nn.ensemble import member_of, side_by_side
from bp.nn.network import Network

Progress = Callable[[int, int], None]


class Training:
    """Every run in `groups`, which `advance` carries forward."""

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
        self._ensemble, self._settings, size = network, settings, settings.ensemble
        groups = [g._replace(runs=range(g.runs.start * size, g.runs.stop * size)) for g in groups]
        logged = log_spaced_epochs(settings.max_epochs) if log_epochs is None else log_epochs
        runs = self._runs = Population(member_of(network, size), settings, examples, groups, logged)
        self.trainer = (
            DampedTrainer(runs) if settings.is_second_order else CompiledTrainer(runs, exact_curves)
        )

    @property
    def parameters(self) -> Floats:
        """Each run's weights as they stand."""
        return side_by_side(self._ensemble, self._settings.ensemble, self._runs.joined("weights"))

    def advance(self, until: int, threads: int = 1, progress: Progress | None = None) -> None:
        """Train up to epoch `until`. `progress` hears the epoch and how many runs go on."""
        # Linear algebra that is split over threads rounds differently with each number of them.
        limit = threadpool_limits(1, "blas") if self._settings.is_second_order else nullcontext()
        with limit, ThreadPoolExecutor(threads) as pool:
            while self._runs.done < until and self._runs.running():
                blocks, stop = self.trainer.next_round(until, threads)
                list((pool.map if threads > 1 and len(blocks) > 1 else map)(call, blocks))
                self._runs.done = stop
                if progress:
                    progress(stop, sum(map(len, self._runs.running())))

    def finish(self, threads: int = 1, progress: Progress | None = None) -> Runs:
        self.advance(self._settings.max_epochs, threads, progress)
        runs = self._runs.as_runs(self.trainer.operations())
        return runs.as_ensembles(self._ensemble, self._settings.ensemble)
