"""Chooses how runs share the processor's vectors. This affects speed only, never a result.

With lanes, a vector holds one weight of several networks, which suits many small networks. Without,
it holds neighbouring weights of one network.
"""

import math
from dataclasses import dataclass, field
from functools import lru_cache

from bp.compiler import jit
from bp.compiler.memory import Layout
from bp.engine.contract import kept_by
from bp.engine.epochs import TrainingLoop
from bp.engine.state import Specialisation

# Roughly what compiling the other layout costs.
COMPILE_NS = 1.5e8
# The weights of the groups that run together should fit in this much of the first-level cache.
CACHE_BYTES = 20_000
MAX_GROUPS_AT_ONCE = 4
# With more layers than this, the fastest code would take seconds to compile.
DEEP = 6


@dataclass
class Scheduler:
    """The loops that have been compiled for one specialisation."""

    spec: Specialisation
    width: int
    loops: dict[bool, TrainingLoop] = field(default_factory=dict)
    #: The time lost so far by not having compiled the other layout.
    wasted_ns: float = 0.0

    def loop(self, lanes: bool) -> TrainingLoop:
        if lanes not in self.loops:
            layout = Layout(lanes, self.width, compact=len(self.spec.network.shapes) > DEEP)
            self.loops[lanes] = TrainingLoop(self.spec, layout)
        return self.loops[lanes]

    def use_lanes(self, runs: int, rows_ahead: float) -> bool:
        """The faster layout, once waiting for it would have cost as much as compiling it."""
        best = self.row_ns(True, runs) < self.row_ns(False, runs)
        if best in self.loops or math.isinf(rows_ahead):
            return best
        self.wasted_ns += rows_ahead * (self.row_ns(not best, runs) - self.row_ns(best, runs))
        return best if self.wasted_ns > COMPILE_NS else not best

    def groups_at_once(self, lanes: bool) -> int:
        """Row by row, one group would mostly wait for its own results, so several take turns."""
        if not (lanes and self.spec.row_by_row):
            return 1
        rule = self.spec.rule
        arrays = 1 + len(rule.reads.intersection(kept_by(rule.function)) - rule.shared)
        fitting = CACHE_BYTES // (8 * self.width * self.spec.network.size * arrays)
        return max(1, min(MAX_GROUPS_AT_ONCE, fitting))

    def row_ns(self, lanes: bool, runs: int) -> float:
        """A rough estimate of the time that so many runs take for one row each."""
        network, row_by_row = self.spec.network, self.spec.row_by_row
        latency = 35 * len(network.shapes) * row_by_row
        if lanes:
            if network.windows or self.spec.twins:
                return math.inf
            spill = 1 if network.size * self.width < 3000 else 2 if network.size < 10_000 else 4
            group = 8 + spill * 0.5 * network.size + 2.5 * sum(network.sizes[1:])
            return max(latency + group / 2, math.ceil(runs / self.width) * group)
        vectors = sum(rows * math.ceil(units / self.width) for rows, units in network.shapes)
        vectors += sum(network.connections[: len(network.windows)]) // self.width
        return runs * (latency + 0.6 * vectors if row_by_row else 10 + 0.4 * vectors)


@lru_cache(maxsize=64)
def _scheduler(spec: Specialisation, width: int) -> Scheduler:
    return Scheduler(spec, width)


def scheduler_for(spec: Specialisation) -> Scheduler:
    return _scheduler(spec, jit.WIDTH)
