"""Topics about how training goes, and about what a network has learned."""

import math
from dataclasses import replace

import numpy as np

from bp.report import numbers, phrases
from bp.report.answers.performance import scores_against
from bp.report.answers.question import Answer, Question
from bp.report.findings import OVERTRAINED
from bp.study.evaluate.restarts import solved_tries

RESTARTS = 3
# A hidden unit is mentioned if its share of the fit moves by this part of the largest share's.
NOTICEABLE, MAX_STEPS = 0.1, 5


def restarts(question: Question) -> Answer | None:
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


def minima(question: Question) -> Answer | None:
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


def overtraining(question: Question) -> Answer | None:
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
        text += words("list.space") + scores_against(there, remedies, worst)
    return Answer(text, "validation", [worst])


def contributions(question: Question) -> Answer | None:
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
    return question.about_first(text, "contributions")


def separation(question: Question) -> Answer | None:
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
    return question.about_first(text, "hidden_space")


def code(question: Question) -> Answer | None:
    outcome = question.first
    learned = outcome.example.representation if outcome.example else None
    if not (learned and outcome.network.activation == "sigmoid"):
        return None
    rows, units = learned.outputs[-1].shape
    patterns = len(np.unique(learned.outputs[-1] > 0.5, axis=0))
    kind = "binary" if patterns == rows else "graded" if learned.separates else "none"
    text = question.words(f"topic.code.{kind}", units=units, rows=rows, patterns=patterns)
    return question.about_first(text, "hidden_code")
