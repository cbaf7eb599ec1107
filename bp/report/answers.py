"""Answers a study's question on one data set, by the comparisons that its config declares.

Each topic is a function from the results to a sentence. It gives None where it does not apply.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bp.config.options import Comparison, FigureName, Topic
from bp.report import numbers, phrases
from bp.report.findings import OVERTRAINED
from bp.report.verdict_text import Answer, best_held_out, fastest, verdict
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation, Outcome, Ranking, SpeedComparison
from bp.study.evaluate.restarts import solved_tries

RESTARTS = 3
# A hidden unit is mentioned if its share of the fit moves by this part of the largest share's.
NOTICEABLE, MAX_STEPS = 0.1, 5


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

    @property
    def eta(self) -> str:
        return phrases.which_eta(self.evaluation, self.words, best_eta=False)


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


def _against(
    question: Question,
    topic: str,
    ranking: Ranking,
    labels: Sequence[str],
    rival: str,
    figure: Callable[[str], str],
) -> str:
    """Clauses that say who is detectably better than the rival, who is worse, and who neither."""
    words, groups = question.words, dict[str, list[str]](better=[], same=[], worse=[])
    for label in ranking.order:
        if label in labels:
            better, worse = label in ranking.beaten_by[rival], rival in ranking.beaten_by[label]
            groups["better" if better else "worse" if worse else "same"].append(label)
    clauses: list[str] = []
    for kind, own in groups.items():
        if own:
            other = words.name(rival) if clauses else words.quoted([rival], figure)
            clauses.append(
                words(f"against.{topic}.{kind}", names=words.quoted(own, figure), rival=other)
            )
    return words("list.semicolon").join(clauses)


def _solved(question: Question) -> Answer | None:
    evaluation, words, labels = question.evaluation, question.words, question.labels
    if not evaluation.aims_at_goal:
        return None
    if not question.rivals:
        text = words("topic.clauses", eta=question.eta, clauses=phrases.solving(labels, words))
        return Answer(text, "success", labels)

    def share(label: str) -> str:
        return phrases.share(evaluation.outcomes[label].pace, words)

    clauses = _against(
        question, "solved", evaluation.reliability, labels, question.rivals[0], share
    )
    return Answer(words("topic.clauses", eta=question.eta, clauses=clauses), "success", labels)


def _speed(question: Question) -> Answer | None:
    evaluation = question.evaluation
    if not (evaluation.aims_at_goal and evaluation.speed):
        return None
    if question.rivals:
        return _speed_against(question, evaluation.speed, "speed", best_eta=evaluation.raced)
    return fastest(evaluation, question.words, evaluation.speed.ranking.best, advises=False)


def _speed_as_set(question: Question) -> Answer | None:
    evaluation = question.evaluation
    if not (evaluation.aims_at_goal and evaluation.as_configured and question.rivals):
        return None
    return _speed_against(question, evaluation.as_configured, "solved", best_eta=False)


def _speed_against(
    question: Question, speed: SpeedComparison, figure: FigureName, *, best_eta: bool
) -> Answer | None:
    evaluation, words, order = question.evaluation, question.words, speed.ranking.order
    labels, rivals = ([k for k in order if k in own] for own in (question.labels, question.rivals))
    if not (labels and rivals):
        return None

    def epochs(label: str) -> str:
        return phrases.epochs(
            phrases.pace_of(evaluation, label, best_eta=best_eta), words, with_eta=best_eta
        )

    clauses = _against(question, evaluation.measure, speed.ranking, labels, rivals[0], epochs)
    eta = phrases.which_eta(evaluation, words, best_eta=best_eta)
    return Answer(words("topic.clauses", eta=eta, clauses=clauses), figure, labels)


def _updates(question: Question) -> Answer | None:
    medians = {k: question.evaluation.outcomes[k].updates.value for k in question.labels}
    labels = sorted((k for k in medians if math.isfinite(medians[k])), key=medians.__getitem__)
    if len(labels) < 2:
        return None
    words = question.words
    counts = [
        words("topic.count_for", count=f"{medians[k]:,.0f}", name=words.name(k)) for k in labels
    ]
    return Answer(
        words("topic.updates", eta=question.eta, counts=words.listed(counts)), "updates", labels
    )


def _held_out(question: Question) -> Answer | None:
    evaluation, ranking = question.evaluation, question.evaluation.held_out
    if not ranking:
        return None
    if not question.rivals:
        return best_held_out(evaluation, question.words)
    labels = [label for label in ranking.order if label in question.labels]
    rivals = [label for label in ranking.order if label in question.rivals]
    if not (labels and rivals):
        return None
    text = _scores_against(question, labels, rivals[0])
    ours, theirs = (evaluation.outcomes[label].network.size for label in (labels[0], rivals[0]))
    if len(labels) == 1 and ours != theirs:
        text += question.words("topic.parameters", ours=f"{ours:,}", theirs=f"{theirs:,}")
    return Answer(text, "held_out", labels)


def _scores_against(question: Question, labels: Sequence[str], rival: str) -> str:
    evaluation = question.evaluation
    assert evaluation.held_out

    def score(label: str) -> str:
        return phrases.score(evaluation, evaluation.outcomes[label])

    clauses = _against(question, "score", evaluation.held_out, labels, rival, score)
    return question.words(f"topic.held_out.{phrases.score_kind(evaluation)}", clauses=clauses)


def _setting(question: Question) -> Answer | None:
    """Along one numeric key: the fastest value, and those too small or too large to work."""
    evaluation, words, keys = question.evaluation, question.words, question.first.entry.varied
    own = [
        each
        for each in evaluation.outcomes.values()
        if each.entry.variant == question.first.entry.variant
    ]
    if len(keys) != 1 or len(own) < len(evaluation.outcomes) or not (answer := _speed(question)):
        return None
    try:
        own.sort(key=lambda each: float(each.entry.point[keys[0]]))
    except ValueError:
        return None
    works = np.flatnonzero([math.isfinite(each.pace.median_epochs.value) for each in own])
    text, budget = answer.text, f"{question.first.entry.settings.max_epochs:,}"
    for kind, failing in ("small", own[: works[0]]), ("large", own[works[-1] + 1 :]):
        if failing:
            values = words.values(keys[0], [each.entry.point[keys[0]] for each in failing])
            text += words(f"topic.too_{kind}", values=values, budget=budget)
    return answer._replace(text=text, figure="sweep")


def _restarts(question: Question) -> Answer | None:
    pace, words = question.first.pace, question.words
    if not question.evaluation.aims_at_goal or pace.runs < RESTARTS:
        return None
    solved = solved_tries(pace, RESTARTS)
    text = words(
        "topic.restarts",
        eta=question.eta,
        name=words.name(question.labels[0]),
        once=phrases.share(pace, words),
        starts=RESTARTS,
        solved=int(solved.sum()),
        tries=len(solved),
    )
    return Answer(text, "restarts", question.labels[:1])


def _minima(question: Question) -> Answer | None:
    surface, words = question.evaluation.surface, question.words
    if surface is None:
        return None
    errors, goal = surface.minima[:, 2], question.first.entry.settings.goal_mse
    if len(errors) < 2:
        return Answer(words("topic.one_minimum"), "surface", question.labels)
    text = words(
        "topic.minima", count=len(errors), errors=words.listed([f"{each:.3g}" for each in errors])
    )
    if errors[0] < goal < errors[1]:
        outcomes = question.evaluation.outcomes
        labels = [
            label for label in question.evaluation.reliability.order if label in question.labels
        ]
        shares = words.quoted(labels, lambda label: phrases.share(outcomes[label].pace, words))
        text += words("topic.deepest", eta=question.eta, shares=shares)
    return Answer(text, "surface", question.labels)


def _overtraining(question: Question) -> Answer | None:
    """Where the rival learns the most noise, and how the remedies do at that point of the sweep."""
    evaluation, words = question.evaluation, question.words
    outcomes, labels = evaluation.outcomes, question.rivals or question.labels
    if not (rises := {k: rise for k in labels if (rise := phrases.overtraining(outcomes[k]))}):
        return None
    worst = max(rises, key=rises.__getitem__)
    factor, epoch = rises[worst]
    if factor <= OVERTRAINED:
        return Answer(
            words("finding.not_overtrained", names=words.names(labels)), "validation", labels
        )
    text = words(
        "topic.overtraining",
        name=words.name(worst),
        epoch=f"{epoch:,}",
        factor=numbers.factor(factor),
    )
    remedies = [
        entry.label
        for entry in evaluation.plan.entries
        if entry.label in question.labels and entry.point == outcomes[worst].entry.point
    ]
    if (
        question.rivals
        and remedies
        and all(outcomes[label].held_out for label in (worst, *remedies))
    ):
        there = replace(question, words=replace(words, with_settings=False))
        text += words("list.space") + _scores_against(there, remedies, worst)
    return Answer(text, "validation", [worst])


def _contributions(question: Question) -> Answer | None:
    outcome, words = question.first, question.words
    fit = outcome.example.fit if outcome.example else None
    if not (fit and len(fit.contributions) and outcome.network.activation in ("sigmoid", "tanh")):
        return None
    sizes = np.ptp(fit.contributions, axis=1)
    slopes = np.diff(fit.contributions[sizes > NOTICEABLE * sizes.max()])
    steepest = abs(slopes).argmax(axis=1)
    steps = [
        words(
            "topic.rise" if slopes[unit, steepest[unit]] > 0 else "topic.fall",
            x=numbers.exact(
                round(float(fit.x[steepest[unit]]), 1 - math.floor(math.log10(np.ptp(fit.x))))
            ),
        )
        for unit in steepest.argsort(kind="stable")
    ]
    if not steps:
        return None
    text = words(
        "topic.contributions",
        steps=words.listed(steps, MAX_STEPS),
        x=question.evaluation.schema.features[0].name,
    )
    if outcome.held_out:
        text += words("topic.their_sum", score=phrases.score(question.evaluation, outcome))
    return Answer(text, "contributions", question.labels[:1])


def _separation(question: Question) -> Answer | None:
    outcome, words = question.first, question.words
    learned = outcome.example.representation if outcome.example else None
    if not (learned and question.evaluation.needs_a_hidden_layer):
        return None
    key = "topic.separated" if learned.separates else "topic.not_separated"
    text = words(
        key,
        units=learned.outputs.shape[2],
        share=phrases.share(outcome.pace, words),
        eta=question.eta,
    )
    return Answer(text, "hidden_space", question.labels[:1])


def _code(question: Question) -> Answer | None:
    outcome = question.first
    learned = outcome.example.representation if outcome.example else None
    if not (learned and outcome.network.activation == "sigmoid"):
        return None
    rows, units = learned.outputs[-1].shape
    patterns = len(np.unique(learned.outputs[-1] > 0.5, axis=0))
    kind = "binary" if patterns == rows else "graded" if learned.separates else "none"
    text = question.words(f"topic.code.{kind}", units=units, rows=rows, patterns=patterns)
    return Answer(text, "hidden_code", question.labels[:1])


TOPICS: dict[Topic, Callable[[Question], Answer | None]] = {
    "solved": _solved,
    "speed": _speed,
    "speed_as_set": _speed_as_set,
    "updates": _updates,
    "held_out": _held_out,
    "setting": _setting,
    "restarts": _restarts,
    "minima": _minima,
    "overtraining": _overtraining,
    "contributions": _contributions,
    "separation": _separation,
    "code": _code,
}
