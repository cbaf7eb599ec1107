"""What a topic is asked, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bp.config.options import FigureName
from bp.report import phrases
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation, Outcome


@dataclass(frozen=True)
class Question:
    """A comparison on one data set, of the entries in `labels` with those in `rivals`."""

    evaluation: Evaluation
    words: Wording
    labels: list[str]
    rivals: list[str]

    @property
    def first(self) -> Outcome:
        return self.evaluation.outcomes[self.labels[0]]

    def about_first(self, text: str, figure: FigureName) -> "Answer":
        """An answer about the first entry alone, which names it if there are others."""
        if len(self.evaluation.outcomes) > 1:
            text = self.words("topic.about", name=self.words.name(self.labels[0]), text=text)
        return Answer(text, figure, self.labels[:1])

    @property
    def eta(self) -> str:
        return phrases.which_eta(self.evaluation, self.words, best_eta=False)


class Answer(NamedTuple):
    """A sentence, the figure that shows it, and the labels of the entries that it names first."""

    text: str
    figure: FigureName
    labels: Sequence[str]
