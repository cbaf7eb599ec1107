"""Topics that set entries against each other: by reliability, by speed, and on held-out rows."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from bp.config.options import FigureName
from bp.report import phrases
from bp.report.answers.question import Answer, Question
from bp.report.answers.recommendation import best_held_out, fastest
from bp.study.evaluate.estimates import Estimate, Ranking, SpeedComparison


def _against(
    question: Question,
    topic: str,
    ranking: Ranking,
    labels: Sequence[str],
    rival: str,
    figure: Callable[[str], str],
    estimate: Callable[[str], Estimate],
) -> str:
    """Clauses that say who is detectably better than the rival, who is worse, and who neither."""

    def kind_of(label: str) -> str:
        if label in ranking.beaten_by[rival]:
            return f"{topic}.better"
        if rival in ranking.beaten_by[label]:
            return f"{topic}.worse"
        # Failing to detect a difference must not read as finding none.
        ours, theirs = estimate(label), estimate(rival)
        narrowest = np.fmin(ours.high - ours.low, theirs.high - theirs.low)
        close = ours.value == theirs.value or abs(ours.value - theirs.value) < narrowest
        return f"{topic}.same" if close else "unsure"

    words, groups = question.words, dict[str, list[str]]()
    for label in ranking.order:
        if label in labels:
            groups.setdefault(kind_of(label), []).append(label)
    clauses: list[str] = []
    for kind, own in groups.items():
        other = words.name(rival) if clauses else words.quoted([rival], figure)
        clauses.append(words(f"against.{kind}", names=words.quoted(own, figure), rival=other))
    return words("list.semicolon").join(clauses)


def solved(question: Question) -> Answer | None:
    evaluation, words, labels = question.evaluation, question.words, question.labels
    if not evaluation.aims_at_goal:
        return None
    if not question.rivals:
        text = words("topic.clauses", eta=question.eta, clauses=phrases.solving(labels, words))
        return Answer(text, "success", labels)

    def share(label: str) -> str:
        return phrases.share(evaluation.outcomes[label].pace, words)

    rival = next(label for label in evaluation.reliability.order if label in question.rivals)
    clauses = _against(
        question,
        "solved",
        evaluation.reliability,
        labels,
        rival,
        share,
        lambda k: evaluation.outcomes[k].pace.solved,
    )
    return Answer(words("topic.clauses", eta=question.eta, clauses=clauses), "success", labels)


def speed(question: Question) -> Answer | None:
    evaluation = question.evaluation
    if not (evaluation.aims_at_goal and evaluation.speed):
        return None
    if question.rivals:
        return _speed_against(question, evaluation.speed, "speed", best_eta=evaluation.raced)
    return fastest(evaluation, question.words, evaluation.speed.ranking.best, advises=False)


def speed_as_set(question: Question) -> Answer | None:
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

    paces = {k: phrases.pace_of(evaluation, k, best_eta=best_eta) for k in order}
    clauses = _against(
        question,
        evaluation.measure,
        speed.ranking,
        labels,
        rivals[0],
        lambda label: phrases.epochs(paces[label], words, with_eta=best_eta),
        lambda label: paces[label].median(evaluation.measure),
    )
    eta = phrases.which_eta(evaluation, words, best_eta=best_eta)
    return Answer(words("topic.clauses", eta=eta, clauses=clauses), figure, labels)


def updates(question: Question) -> Answer | None:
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


def held_out(question: Question) -> Answer | None:
    evaluation, ranking = question.evaluation, question.evaluation.held_out
    if not ranking:
        return None
    if not question.rivals:
        return best_held_out(evaluation, question.words)
    labels = [label for label in ranking.order if label in question.labels]
    rivals = [label for label in ranking.order if label in question.rivals]
    if not (labels and rivals):
        return None
    text = scores_against(question, labels, rivals[0])
    ours, theirs = (evaluation.outcomes[label].network.size for label in (labels[0], rivals[0]))
    if len(labels) == 1 and ours != theirs:
        text += question.words("topic.parameters", ours=f"{ours:,}", theirs=f"{theirs:,}")
    return Answer(text, "held_out", labels)


def scores_against(question: Question, labels: Sequence[str], rival: str) -> str:
    evaluation = question.evaluation
    assert evaluation.held_out

    def score(label: str) -> str:
        return phrases.score(evaluation, evaluation.outcomes[label])

    scores = {k: each.held_out.deciding for k, each in evaluation.outcomes.items() if each.held_out}
    clauses = _against(
        question, "score", evaluation.held_out, labels, rival, score, scores.__getitem__
    )
    return question.words(f"topic.held_out.{phrases.score_kind(evaluation)}", clauses=clauses)


def setting(question: Question) -> Answer | None:
    """Along one numeric key: the fastest value, and those too small or too large to work."""
    evaluation, words, keys = question.evaluation, question.words, question.first.entry.varied
    own = [
        each
        for each in evaluation.outcomes.values()
        if each.entry.variant == question.first.entry.variant
    ]
    if len(keys) != 1 or len(own) < len(evaluation.outcomes) or not (answer := speed(question)):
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
