"""A few plain sentences about one data set, each computed from its results."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bp.report import numbers
from bp.report.messages import Messages
from bp.study.evaluate.estimates import Evaluation, Outcome, Ranking, SpeedContest

# Validation error has to end this far above its lowest for overtraining to be named.
OVERTRAINED = 1.1
# A headline points out a winner that solves a smaller share of its runs than this.
RELIABLE = 0.95


class Findings(NamedTuple):
    answer: str | None
    sentences: list[str]


def findings(evaluation: Evaluation, say: Messages) -> Findings:
    parts = _solving, _speed, _race, _held_out, _overtraining, divergence, _flags
    sentences = [sentence for part in parts for sentence in part(evaluation, say)]
    return Findings(_answer(evaluation, say) if len(evaluation.outcomes) > 1 else None, sentences)


def _answer(evaluation: Evaluation, say: Messages) -> str | None:
    if evaluation.verdict is None:
        return None
    kind, labels = evaluation.verdict
    if kind in ("none_solved", "guess"):
        return say(f"answer.{kind}")
    if kind == "best":
        assert evaluation.held_out
        key = _certainty(labels, evaluation.held_out)
        return say(f"answer.best{key}", name=labels[0], names=_named(labels, evaluation, say))
    raced = evaluation.speed is evaluation.at_best_eta
    assert evaluation.speed
    key = (
        "too_few" if kind == "too_few" else "fastest" + _certainty(labels, evaluation.speed.ranking)
    )
    basis = say("answer.best_eta" if raced else "answer.as_configured")
    failures = []
    for each in map(evaluation.outcomes.__getitem__, labels):
        costs = each.racer.costs if raced and each.racer else each.costs
        if (solved := int(np.isfinite(costs).sum())) < RELIABLE * len(costs):
            failures.append(say("finding.share", name=each.label, solved=solved, runs=len(costs)))
    caution = say("answer.unreliable", shares=say.listed(failures)) if failures else ""
    return say(f"answer.{key}", names=say.listed(labels), basis=basis) + caution


def _certainty(labels: Sequence[str], ranking: Ranking) -> str:
    """The ending of a headline's key. Only an entry that is clear of all others is recommended."""
    return "_tied" if len(labels) > 1 else "_unsure" if ranking.undecided else ""


def _named(labels: Sequence[str], evaluation: Evaluation, say: Messages) -> str:
    """A variant's name alone stands for all its sweep points."""
    variants = {label: each.entry.variant for label, each in evaluation.outcomes.items()}
    partial = {variant for label, variant in variants.items() if label not in labels}
    names = (label if variants[label] in partial else variants[label] for label in labels)
    return say.listed(list(dict.fromkeys(names)))


def _solving(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    outcomes = list(evaluation.outcomes.values())
    if not evaluation.aims_at_goal:
        length = {each.label: np.median(each.networks.epochs[0]) for each in outcomes}
        by_length = [
            f"{label} {length[label]:,.0f}" for label in sorted(length, key=length.__getitem__)
        ]
        if len(set(length.values())) > 1:
            yield say("finding.stopped", lengths=say.listed(by_length))
        unfinished = [
            each.label
            for each in outcomes
            if each.entry.settings.early_stopping and 2 * each.count("max_epochs") > each.runs
        ]
        if unfinished:
            yield say("finding.unfinished", names=_named(unfinished, evaluation, say))
        return
    always = [each.label for each in outcomes if each.solved_runs == each.runs]
    never = [each for each in outcomes if each.solved_runs == 0]
    sometimes = [
        say("finding.share", name=each.label, solved=each.solved_runs, runs=each.runs)
        for each in outcomes
        if 0 < each.solved_runs < each.runs
    ]
    parts = [say("finding.always", names=_named(always, evaluation, say))] if always else []
    if sometimes:
        parts.append(say("finding.sometimes", shares=say.listed(sometimes)))
    if never:
        budget = min(each.entry.settings.max_epochs for each in never)
        names = _named([each.label for each in never], evaluation, say)
        parts.append(say("finding.never", names=names, budget=f"{budget:,}"))
    yield say("list.space").join(parts)


def _speed(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    if (
        (contest := evaluation.as_configured)
        and len(contest.ranking.order) > 1
        and evaluation.aims_at_goal
    ):
        leader = evaluation.outcomes[contest.ranking.best[0]]
        epochs = numbers.with_interval(leader.epochs, _cost(leader))
        yield say("finding.fastest", name=leader.label, epochs=epochs) + _margin(contest, say)


def _race(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    if not (contest := evaluation.at_best_eta):
        return
    leader = evaluation.outcomes[contest.ranking.best[0]]
    assert leader.racer and leader.racer.epochs
    epochs = numbers.with_interval(leader.racer.epochs, _cost(leader))
    text = say("finding.race", name=leader.label, eta=f"{leader.racer.best_eta:g}", epochs=epochs)
    at_edge = [
        label for label, each in evaluation.outcomes.items() if each.racer and each.racer.at_edge
    ]
    edge = say("finding.edge", names=say.listed(at_edge)) if at_edge else ""
    yield text + _margin(contest, say) + edge


def _cost(outcome: Outcome) -> numbers.Format:
    return numbers.cost_format(outcome.entry.settings.max_epochs)


def _margin(contest: SpeedContest, say: Messages) -> str:
    if not contest.enough_runs:
        return say("finding.too_few")
    ties, undecided = contest.ranking.best[1:], contest.ranking.undecided
    text = say("finding.tied", names=say.listed(ties)) if ties else ""
    if contest.speed_up and math.isfinite(contest.speed_up.value):
        factor = numbers.with_interval(contest.speed_up, lambda value: f"{numbers.factor(value)}×")
        slower = numbers.percent(contest.runner_up_slower).replace(".0%", "%")
        text += say("finding.factor", name=contest.runner_up, factor=factor, slower=slower)
    return text + (say("finding.undecided", names=say.listed(undecided)) if undecided else "")


def _held_out(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    if not (ranking := evaluation.held_out):
        return
    best, task = evaluation.outcomes[ranking.best[0]], evaluation.schema.task
    assert best.held_out
    write = numbers.score_format(task == "classification")
    text = say(
        f"finding.held_out.{task}",
        name=best.label,
        rows=f"{len(best.held_out.rows):,}",
        score=numbers.with_interval(best.held_out.score, write),
        baseline=write(best.held_out.baseline),
    )
    if not best.held_out.beats_a_guess:
        text += say("finding.like_guessing")
        below = best.held_out.score.value < best.held_out.baseline
        if below and best.source.protocol == "leave_one_out":
            yield text + say("finding.below_guess")
            return
    quoted = {
        label: say("finding.score", name=label, score=write(each.test_score.value))
        for label, each in evaluation.outcomes.items()
        if each.test_score
    }
    if tied := ranking.best[1:]:
        key = "finding.tied" if len(tied) == 1 else "finding.others_tied"
        text += say(key, names=quoted[tied[-1]], count=len(tied))
    for key, labels in ("worse", ranking.beaten), ("undecided", ranking.undecided):
        if labels:
            text += say(f"finding.{key}", names=say.listed([quoted[label] for label in labels]))
    yield text


def _overtraining(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    rises, flat = [], []
    for each in evaluation.outcomes.values():
        curve = each.validation_band[1]
        if each.entry.settings.early_stopping or not np.isfinite(curve).all():
            continue
        if curve[-1] > OVERTRAINED * curve.min() > 0:
            epoch, factor = each.curve_epochs[curve.argmin()], curve[-1] / curve.min()
            text = say(
                "finding.rise", name=each.label, epoch=f"{epoch:,}", factor=numbers.factor(factor)
            )
            rises.append((factor, text))
        else:
            flat.append(each.label)
    if rises:
        yield say(
            "finding.overtrained", rises=say.listed([text for _, text in sorted(rises)[::-1]], 3)
        )
    if flat:
        yield say("finding.not_overtrained", names=_named(flat, evaluation, say))


def divergence(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    """Networks on folds count too, as they lower the held-out score."""
    outcomes = evaluation.outcomes.values()
    shares = [
        say("finding.share", name=each.label, solved=count, runs=each.networks.status.size)
        for each in outcomes
        if (count := int((each.networks.status == "diverged").sum()))
    ]
    if shares:
        lost = [each.label for each in outcomes if each.example is None]
        no_model = say("finding.no_model", names=say.listed(lost)) if lost else ""
        yield say("finding.diverged", shares=say.listed(shares)) + no_model


def _flags(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    shares = [
        say("finding.share", name=each.label, solved=each.one_class_runs, runs=each.runs)
        for each in evaluation.outcomes.values()
        if each.one_class_runs
    ]
    if shares:
        yield say("finding.one_class", shares=say.listed(shares))
    if evaluation.plan.skipped:
        yield say("finding.skipped", names=say.listed(evaluation.plan.skipped))
    guessed = [
        f"{name} ({say(f'dropped.{why}')})"
        for name, why in evaluation.table.info.dropped.items()
        if why != "ignored"
    ]
    if guessed and not evaluation.plan.textbook:
        yield say("finding.dropped", names=say.listed(guessed))
    if any(note.kind == "wild_value" for note in evaluation.table.info.notes):
        yield say("finding.wild")
