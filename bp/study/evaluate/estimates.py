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
from bp.study.evaluate.snapshots import Fit, Replay, Representation, Surface
from bp.study.plan.jobs import DatasetPlan, Entry
from bp.study.train.results import Networks

#: What speed is measured in.
Measure = Literal["epochs", "operations"]


class Estimate(NamedTuple):
    """A value and its 95% interval."""

    value: float
    low: float
    high: float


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
    representation: Representation | None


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


class Pace(msgspec.Struct, frozen=True, kw_only=True):
    """What some runs at one η spent on reaching the goal. For an unsolved run that is infinite."""

    #: NaN for a rule that has no η.
    eta: float
    epochs: Floats
    operations: Floats
    solved: Estimate
    median_epochs: Estimate
    median_operations: Estimate

    @property
    def runs(self) -> int:
        return len(self.epochs)

    @property
    def solved_runs(self) -> int:
        return int(np.isfinite(self.epochs).sum())

    def costs(self, measure: Measure) -> Floats:
        return self.epochs if measure == "epochs" else self.operations

    def median(self, measure: Measure) -> Estimate:
        return self.median_epochs if measure == "epochs" else self.median_operations


class RaceResult(msgspec.Struct, frozen=True, kw_only=True):
    """A rule at each η on the trial seeds, and then at the best of them on the reported ones."""

    etas: tuple[float, ...]
    medians: Floats
    solved_fractions: Floats
    #: None if no η solved any trial.
    best: Pace | None

    @property
    def at_edge(self) -> bool:
        return self.best is not None and self.best.eta in self.etas[:1] + self.etas[-1:]


class Outcome(msgspec.Struct, frozen=True, kw_only=True):
    """One entry's results. A band is 3 × epochs: the 10th, 50th and 90th percentile over seeds."""

    entry: Entry
    source: Source
    #: The rows given to the main runs, and how many of them only measure the validation error.
    train_rows: Indices
    validation_rows: int
    network: Network
    networks: Networks
    #: Of the main runs.
    pace: Pace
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
        return self.pace.runs

    @property
    def update_budget(self) -> int:
        per_epoch = self.networks.updates[0, 0] // self.networks.epochs[0, 0]
        return int(per_epoch) * self.entry.settings.max_epochs

    @property
    def test_score(self) -> Estimate | None:
        return self.held_out.score if self.held_out else None

    @property
    def ever_solves(self) -> bool:
        """Whether any run reaches the goal, as configured or in the race."""
        return bool(self.pace.solved_runs or self.pace_at(best_eta=True))

    @property
    def median_epochs_run(self) -> float:
        """How long the main runs trained, whether or not they reached the goal."""
        return float(np.median(self.networks.epochs[0]))

    @property
    def epoch_operations(self) -> float:
        return float(self.networks.operations[0].sum() / self.networks.epochs[0].sum())

    @property
    def epochs_shown(self) -> Indices:
        """The curves' epochs, up to the first after the last run ended."""
        return self.curve_epochs[
            : self.curve_epochs.searchsorted(self.networks.epochs[0].max()) + 1
        ]

    @property
    def adapts_eta(self) -> bool:
        return len(np.unique(self.eta_band[np.isfinite(self.eta_band)])) > 1

    def pace_at(self, *, best_eta: bool) -> Pace | None:
        if not best_eta:
            return self.pace
        return self.race.best if self.race else None

    def count(self, status: str) -> int:
        return int((self.networks.status[0] == status).sum())


class Pair(NamedTuple):
    """A paired test of two entries. `better` is None unless the difference is detectable."""

    first: str
    second: str
    p_value: float
    better: str | None


class Ranking(msgspec.Struct, frozen=True):
    """Entries' labels from the best value down, and who detectably beats whom.

    `best` is the first unbroken run of labels that nothing beats.
    """

    order: list[str]
    best: list[str]
    beaten_by: dict[str, list[str]]
    pairs: list[Pair]

    @property
    def beaten(self) -> list[str]:
        return [label for label in self.order if self.beaten_by[label]]

    @property
    def undecided(self) -> list[str]:
        """Entries behind the best whose results vary too much for any test to pass."""
        return [label for label in self.order if label not in (*self.best, *self.beaten)]


class SpeedComparison(msgspec.Struct, frozen=True, kw_only=True):
    """Entries compared by what they spent on reaching the goal."""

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
    #: Operations, where an epoch does not cost all entries about the same.
    measure: Measure
    #: By the share of runs that are solved.
    reliability: Ranking
    held_out: Ranking | None
    #: Whether no straight line separates the two classes of a small table.
    needs_a_hidden_layer: bool
    surface: Surface | None
    #: Whether the cost of reaching the goal is a fair measure: no entry stops for another reason.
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
    def raced(self) -> bool:
        """Whether `speed` has each rule at its best η."""
        return self.speed is not None and self.speed is self.at_best_eta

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
