"""The plan of a study: every job, with all it needs to know and the path of its result."""

import msgspec

from bp.config.options import Comparison, FigureFormat, FigureName
from bp.data.sources import Source
from bp.engine.settings import Settings
from bp.languages import Language


class Preparation(msgspec.Struct, frozen=True):
    """`source.protocol` is never `auto` here."""

    table: str
    source: Source
    seed: int


class TrainingJob(msgspec.Struct, frozen=True, kw_only=True):
    """Runs `first` to `stop` of one variant on every split, and its part in the race, if any."""

    title: str
    prepared: str
    settings: Settings
    #: A hash of what the rule computed when the plan was made.
    rule: str
    first: int
    stop: int
    race_etas: tuple[float, ...]
    #: Whether to measure which inputs matter.
    explains: bool
    #: Weights × rows × epochs × networks, if no run ends early.
    work: float


class Entry(msgspec.Struct, frozen=True, kw_only=True):
    """One row of the summary: a variant on a data set, at one point of the sweep."""

    variant: str
    #: Each swept key's value, as it is typed.
    point: dict[str, str]
    #: The swept keys that affect this variant.
    varied: tuple[str, ...] = ()
    settings: Settings
    #: The first paragraph of the rule's docstring.
    equations: str
    prepared: str
    trained: tuple[str, ...]

    @property
    def setting(self) -> str:
        return ", ".join(f"{key}={value}" for key, value in self.point.items())

    @property
    def label(self) -> str:
        """The variant's key, with the setting if the sweep affects this variant."""
        setting = ", ".join(f"{key.rpartition('.')[2]}={self.point[key]}" for key in self.varied)
        return f"{self.variant} ({setting})" if setting else self.variant


class DatasetPlan(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    origin: str
    sha256: str
    textbook: bool
    entries: tuple[Entry, ...]
    #: Default variants that cannot learn this kind of target.
    skipped: tuple[str, ...]


class ReportStyle(msgspec.Struct, frozen=True):
    """What figures depend on besides the results."""

    language: Language
    figures: tuple[FigureName, ...]
    formats: tuple[FigureFormat, ...]
    #: Each variant's and each data set's title, if it has one, by its key.
    variants: dict[str, str | None]
    datasets: dict[str, str | None]


class ReportMetadata(msgspec.Struct, frozen=True, kw_only=True):
    """What the report says about the study as a whole."""

    name: str
    #: Whether the user chose the name, and so the report's folder.
    named: bool
    question: str | None
    comparisons: tuple[Comparison, ...]
    playground: bool
    #: What sets each data set apart, by its key.
    descriptions: dict[str, str]
    style: ReportStyle
    command: str
    config: str
    versions: dict[str, str]


class Plan(msgspec.Struct, frozen=True, kw_only=True):
    """Each mapping goes from a result's path to what its job needs."""

    metadata: ReportMetadata
    preparations: dict[str, Preparation]
    trainings: dict[str, TrainingJob]
    evaluations: dict[str, DatasetPlan]
    #: From the figures' path to the evaluation they draw.
    plots: dict[str, str]
    report: str

    @property
    def published(self) -> str:
        """Marks that the report is the one last put in reports/."""
        return f"{self.report}.published"

    @property
    def results(self) -> list[str]:
        jobs = self.preparations, self.trainings, self.evaluations, self.plots
        return [*(path for paths in jobs for path in paths), self.report]
