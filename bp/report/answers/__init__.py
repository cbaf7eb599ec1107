"""Answers a study's question on one data set, by the comparisons that its config declares.

Each topic is a function from the results to a sentence. It gives None where it does not apply.
"""

from collections.abc import Callable, Sequence

from bp.config.options import Comparison, Topic
from bp.report.answers import lessons, performance
from bp.report.answers.question import Answer, Question
from bp.report.answers.recommendation import verdict
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation

TOPICS: dict[Topic, Callable[[Question], Answer | None]] = {
    "solved": performance.solved,
    "speed": performance.speed,
    "speed_as_set": performance.speed_as_set,
    "updates": performance.updates,
    "held_out": performance.held_out,
    "setting": performance.setting,
    "restarts": lessons.restarts,
    "minima": lessons.minima,
    "overtraining": lessons.overtraining,
    "contributions": lessons.contributions,
    "separation": lessons.separation,
    "code": lessons.code,
}


def answers(
    evaluation: Evaluation, comparisons: Sequence[Comparison], words: Wording
) -> list[Answer]:
    """The headline, and then any further answers."""
    found = []
    for each in comparisons:
        variants = {label: own.entry.variant for label, own in evaluation.outcomes.items()}
        rivals = [label for label, variant in variants.items() if variant == each.against]
        labels = [
            k for k in variants if k not in rivals and (variants[k] in each.of or not each.of)
        ]
        here = evaluation.plan.name in each.datasets or not each.datasets
        if here and labels and (rivals or not each.against):
            answer = TOPICS[each.by](Question(evaluation, words, labels, rivals))
            found += [answer._replace(figure=each.figure or answer.figure)] if answer else []
    return [
        each._replace(text=words.sentence(each.text))
        for each in found or [verdict(evaluation, words)]
    ]
