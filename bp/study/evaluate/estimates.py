"""What evaluating a data set yields: everything that the report shows, as plain numbers."""

from collections import Counter
from typing import Literal, NamedTuple

import msgspec
import numpy as np

from bp.arrays import Floats, Indices
from bp.config.table_defaults import TABLE_VARIANTS
from bp.data.encoding import Encoder
from bp.data.sources import Source
from bp.data.table import Schema, Table
from bp.nn.network import Network
from bp.study.plan.jobs import DatasetPlan, Entry
from bp.study.train.results import Networks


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
    encoder: Encoder
    model: bytes
    #: Some of its training rows, and its ŷ for them, in the target's units for a regression.
    rows: Indices
    outputs: Floats
    #: Rows × targets of class indices or numbers, for the rows without a label.
    unlabelled: Floats
    fit: Fit | None


class TargetScore(NamedTuple):
    """One numeric target's held-out R², and its root mean squared error in its own units."""

    r_squared: Estimate
    rmse: float


class Generalisation(msgspec.Struct, frozen=True, kw_only=True):
    """How an entry did on held-out rows. Arrays over rows follow `rows`, and average the seeds.

    An error is a loss bounded by 1, as `scoring.bounded` explains.
    """

    score: Estimate
    baseline: float
    targets: list[TargetScore]
    rows: Indices
    #: Rows in one cluster, such as the copies of a row, are not independent evidence.
    clusters: Indices
    row_error: Floats
    seed_errors: Floats
    #: The mean error for each draw of training rows. Cross-validation counts as one draw.
    draw_errors: Floats
    first_predictions: Floats
    #: Rows of each true class given each predicted class, averaged over seeds and draws.
    confusion: Floats

    #: The share of each class's rows that are recognised.
    recall: Floats
    #: Only with a rare class. Entries are then compared on this, and `row_error` belongs to it.
    auc: Estimate | None
    #: By their names in summary.csv.
    metrics: dict[str, float]
    importance: Floats
    #: How often a row is misjudged, the first seed's probabilities, and the split that tested it.
    row_mistakes: Floats
    first_outputs: Floats
    folds: Indices

    @property
    def deciding(self) -> Estimate:
        """The score that the verdict rests on."""
        return self.auc or self.score

    @property
    def chance(self) -> float:
        """What a constant guess gets on the deciding score."""
        return 0.5 if self.auc else self.baseline

    @property
    def beats_a_guess(self) -> bool:
        return self.deciding.low > self.chance


class RaceResult(msgspec.Struct, frozen=True, kw_only=True):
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
    source: Source
    #: The rows given to the main runs, and how many of them only measure the validation error.
    train_rows: Indices
    validation_rows: int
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
    race: RaceResult | None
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


class Ranking(msgspec.Struct, frozen=True):
    """Entries' labels from the best value down, and who detectably beats whom.

    `best` is the first unbroken run of labels that nothing beats.
    """

    order: list[str]
    best: list[str]
    beaten_by: dict[str, list[str]]

    @property
    def beaten(self) -> list[str]:
        return [label for label in self.order if self.beaten_by[label]]

    @property
    def undecided(self) -> list[str]:
        """Entries behind the best whose results vary too much for any test to pass."""
        return [label for label in self.order if label not in (*self.best, *self.beaten)]


class SpeedComparison(msgspec.Struct, frozen=True, kw_only=True):
    """Entries compared by their epochs to the goal."""

    ranking: Ranking
    enough_runs: bool
    #: The best of those that the leader beats, its median over the leader's, and the share of
    #: seeds on which it was slower.
    runner_up: str | None
    speed_up: Estimate | None
    runner_up_slower: float
    wins: dict[str, dict[str, Estimate]]


class Verdict(NamedTuple):
    """The headline's kind, and the entries that it speaks of."""

    kind: Literal["fastest", "too_few", "none_solved", "best", "guess"]
    labels: list[str]


def deciding_comparison(
    plan: DatasetPlan, as_configured: SpeedComparison | None, at_best_eta: SpeedComparison | None
) -> SpeedComparison | None:
    """The race is the fairer comparison, but it covers only a sweep's first point."""
    return as_configured if plan.entries[0].point else at_best_eta or as_configured


class Evaluation(msgspec.Struct, frozen=True, kw_only=True):
    plan: DatasetPlan
    table: Table
    #: The corners of the box around two numeric inputs, for data sets that can be drawn.
    box: Floats | None
    #: By label. Entries that a sweep leaves unchanged share one.
    outcomes: dict[str, Outcome]
    as_configured: SpeedComparison | None
    at_best_eta: SpeedComparison | None
    held_out: Ranking | None
    #: Whether epochs to the goal is a fair measure: no entry stops for another reason.
    aims_at_goal: bool
    verdict: Verdict | None
    #: The entries that get a panel each in figures. The verdict's come before any others.
    featured: list[str]

    @property
    def schema(self) -> Schema:
        return self.table.info.schema

    @property
    def speed(self) -> SpeedComparison | None:
        return deciding_comparison(self.plan, self.as_configured, self.at_best_eta)

    @property
    def winners(self) -> list[str]:
        return self.verdict.labels if self.verdict else []

    @property
    def model_paths(self) -> dict[str, str]:
        """By label. A variant's model has its plain name, and later points of a sweep a number."""
        paths, counts = {}, Counter[str]()
        for label, outcome in self.outcomes.items():
            counts[variant := outcome.entry.variant] += 1
            suffix = f".{counts[variant]}" if counts[variant] > 1 else ""
            if outcome.example:
                paths[label] = f"models/{self.plan.name}/{variant}{suffix}.npz"
        return paths

    @property
    def to_use(self) -> Outcome | None:
        """The entry whose model to take away. Of equals, one fitted on all rows is preferred."""
        usable = [self.outcomes[label] for label in self.winners if label in self.model_paths]
        if self.plan.textbook or not usable:
            return None
        return next((each for each in usable if each.entry.variant in TABLE_VARIANTS), usable[0])

    @property
    def train_rows(self) -> Indices:
        """The rows that any entry's main runs were given."""
        return np.unique(np.concatenate([each.train_rows for each in self.outcomes.values()]))
