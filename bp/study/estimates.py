"""What evaluating a data set yields: everything that the report shows, as plain numbers."""

from typing import NamedTuple

import msgspec

from bp.data.sources import Source
from bp.data.table import Schema, Table
from bp.engine.network import Floats, Indices, Network
from bp.study.plan import DatasetPlan, Entry
from bp.study.records import Networks


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


class Frame(msgspec.Struct, frozen=True):
    """A network on the unit square: each class's outlines, and the hidden units' lines."""

    epoch: int
    regions: list[list[Floats]]
    lines: Floats


class Replay(msgspec.Struct, frozen=True):
    seed: int
    status: str
    frames: list[Frame]


class Fit(msgspec.Struct, frozen=True):
    """A one-input network along `x`: its output at some epochs, and each hidden unit's share."""

    x: Floats
    epochs: list[int]
    curves: Floats
    contributions: Floats


class Example(msgspec.Struct, frozen=True, kw_only=True):
    """The median run, which the report shows and saves."""

    seed: int
    parameters: Floats
    model: bytes
    #: Some of its training rows, and its ŷ for them, in the target's units for a regression.
    rows: Indices
    outputs: Floats
    #: Class indices or numbers for the rows without a label.
    unlabelled: Floats
    fit: Fit | None


class Generalisation(msgspec.Struct, frozen=True, kw_only=True):
    score: Estimate
    baseline: float
    rows: Indices
    row_loss: Floats
    seed_scores: Floats
    first_predictions: Floats
    #: Rows of each true class given each predicted class, averaged over seeds.
    confusion: Floats


class Racer(msgspec.Struct, frozen=True, kw_only=True):
    """A rule at each η on the trial seeds, then at its best η on the reported ones."""

    etas: tuple[float, ...]
    medians: Floats
    solved_fractions: Floats
    best_eta: float | None
    costs: Floats
    solved: Estimate | None
    epochs: Estimate | None

    @property
    def at_edge(self) -> bool:
        return self.best_eta in (self.etas[0], self.etas[-1])


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    """One entry's results. A band is 3 × epochs: the 10th, 50th and 90th percentile over seeds."""

    entry: Entry
    network: Network
    networks: Networks
    #: Each main run's epochs to the goal, infinite if it never got there.
    costs: Floats
    solved: Estimate
    epochs: Estimate
    updates: Estimate
    train_score: float
    train_mse: Estimate
    validation_mse: Estimate | None
    one_class_runs: int
    curve_epochs: Indices
    mse_band: Floats
    validation_band: Floats
    eta_band: Floats
    held_out: Generalisation | None
    racer: Racer | None
    example: Example | None
    #: The median run, then a failed one if there is any.
    replays: list[Replay]

    @property
    def label(self) -> str:
        return self.entry.label

    @property
    def runs(self) -> int:
        return len(self.costs)

    @property
    def solved_runs(self) -> int:
        return self.count("solved")

    @property
    def update_budget(self) -> int:
        per_epoch = self.networks.updates[0, 0] // self.networks.epochs[0, 0]
        return int(per_epoch) * self.entry.settings.max_epochs

    @property
    def test_score(self) -> Estimate | None:
        return self.held_out.score if self.held_out else None

    def count(self, status: str) -> int:
        return int((self.networks.status[0] == status).sum())


class SpeedContest(msgspec.Struct, frozen=True, kw_only=True):
    """Labels from the lowest median cost up. `ties` are those not detectably behind the first."""

    ranking: list[str]
    ties: list[str]
    enough_runs: bool
    #: The first against the best of those detectably behind it.
    runner_up: str | None
    speed_up: Estimate | None
    wins: dict[str, dict[str, Estimate]]


class ScoreContest(msgspec.Struct, frozen=True, kw_only=True):
    """Labels from the best held-out score down, and the first one's gain over each other."""

    ranking: list[str]
    gains: dict[str, Estimate]


class Evaluation(msgspec.Struct, frozen=True, kw_only=True):
    plan: DatasetPlan
    source: Source
    table: Table
    train_rows: Indices
    #: The corners of the box around two numeric inputs, for data sets that can be drawn.
    box: Floats | None
    #: By label. Entries that a sweep leaves unchanged share one.
    outcomes: dict[str, Outcome]
    as_configured: SpeedContest | None
    at_best_eta: SpeedContest | None
    held_out: ScoreContest | None

    @property
    def aims_at_goal(self) -> bool:
        """Whether epochs to the goal is a fair measure: no entry stops for another reason."""
        settings = [each.entry.settings for each in self.outcomes.values()]
        return all(each.goal_mse > 0 and not each.early_stopping for each in settings)

    @property
    def schema(self) -> Schema:
        return self.table.info.schema
