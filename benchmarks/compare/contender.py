"""What the comparison needs from each library."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchmarks.compare.workloads import Layer, Workload


class Trained(NamedTuple):
    #: Summed over the networks trained. A library that trains them in turn trains just the first.
    epochs: int
    layers: list[Layer]

    @classmethod
    def by_estimator(cls, model: Any) -> "Trained":
        layers = zip(model.coefs_, model.intercepts_, strict=True)
        return cls(
            model.n_iter_, [Layer(weights[None], biases[None]) for weights, biases in layers]
        )


#: Trains afresh for at most the given number of epochs.
Trainer = Callable[[int], Trained]


@dataclass(frozen=True, eq=False)
class Contender:
    name: str
    #: Does the work that is not timed, such as converting the data.
    prepare: Callable[[Workload], Trainer]
    supports: Callable[[Workload], bool] = lambda _: True
    compiles: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Peer(Contender):
    version: str
    #: How it is written, and where its work differs from bp's.
    method: str
    #: The keys under which bp.train follows the same rule.
    rule: Mapping[str, str] = field(default_factory=dict)
