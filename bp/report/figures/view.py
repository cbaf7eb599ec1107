"""What a figure function is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from bp.report import phrases
from bp.report.palette import Style
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation, Outcome
from bp.study.evaluate.thinning import subsample
from bp.study.plan.jobs import Entry

MAX_POINTS_DRAWN = 6


class Drawing(NamedTuple):
    """One panel. The page gives the figure's title, so `label` only tells its panels apart."""

    axes: Axes
    shown: Sequence[Outcome]
    label: str = ""
    #: The same for the file's name, in keys rather than words.
    suffix: str = ""
    remarks: Sequence[str] = ()


class Slice(NamedTuple):
    """The outcomes at one setting of some swept keys."""

    label: str
    suffix: str
    outcomes: list[Outcome]


def suffix_of(entry: Entry, keys: Sequence[str]) -> str:
    return " ".join(f"{key}={entry.point[key]}" for key in keys)


@dataclass(frozen=True)
class View:
    evaluation: Evaluation
    words: Wording
    styles: dict[str, Style]

    def title(self, outcome: Outcome) -> str:
        return self.words.title(outcome.entry.variant)

    def line(self, outcome: Outcome, marked: bool = False, **changes: Any) -> dict[str, Any]:
        colour, dashes, marker = self.styles[outcome.entry.variant]
        style: dict[str, Any] = {"color": colour, "linestyle": (0, dashes) if dashes else "-"}
        return (
            style | {"label": self.title(outcome), "marker": marker if marked else None} | changes
        )

    def remarks(self, **conditions: object) -> list[str]:
        """The catalogue's remarks whose condition holds."""
        return [self.words(f"remark.{key}") for key, holds in conditions.items() if holds]

    def eta_remark(self, *, best_eta: bool = False) -> str:
        """Says which η the figure's runs used, unless its panels do."""
        eta = phrases.which_eta(self.evaluation, self.words, best_eta=best_eta)
        return "" if eta == self.words("eta.swept") else self.words("remark.eta", eta=eta)

    def of_entry(self, axes: Axes, outcome: Outcome, remarks: Sequence[str] = ()) -> Drawing:
        label = self.words.heading(outcome.label) if len(self.evaluation.outcomes) > 1 else ""
        return Drawing(axes, [outcome], label, outcome.label, remarks)

    def outcomes(self) -> list[Outcome]:
        """Those that get a panel each."""
        return [self.evaluation.outcomes[label] for label in self.evaluation.featured]

    def points(self, most: int = MAX_POINTS_DRAWN) -> list[Slice]:
        """The sweep's points that get a panel each."""
        return self.slices(list(self.evaluation.plan.entries[0].point), most)

    def slices(self, keys: Sequence[str], most: int) -> list[Slice]:
        """Up to `most` settings of `keys`. The winners' are among them."""
        evaluation, groups = self.evaluation, dict[str, Slice]()

        for entry in evaluation.plan.entries:
            empty = Slice(self.words.setting(entry, keys), suffix_of(entry, keys), [])
            groups.setdefault(empty.suffix, empty).outcomes.append(evaluation.outcomes[entry.label])
        winning = [
            suffix_of(evaluation.outcomes[label].entry, keys) for label in evaluation.winners
        ]
        return [groups[each] for each in subsample(list(groups), most, winning)]
