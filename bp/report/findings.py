"""A few plain sentences about one data set, each computed from its results."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bp.report import numbers
from bp.report.messages import Messages
from bp.study.estimates import Evaluation, Outcome, SpeedContest

# Validation error has to end this far above its lowest for overtraining to be named.
OVERTRAINED = 1.1


class Findings(NamedTuple):
    answer: str | None
    sentences: list[str]


def findings(evaluation: Evaluation, say: Messages) -> Findings:
    parts = _solving, _speed, _race, _held_out, _overtraining, _flags
    sentences = [sentence for part in parts for sentence in part(evaluation, say)]
    return Findings(_answer(evaluation, say) if len(evaluation.outcomes) > 1 else None, sentences)


def _answer(evaluation: Evaluation, say: Messages) -> str | None:
    """On textbook data the fastest entry, unless it generalises badly; otherwise the best."""
    # The race covers only a sweep's first point.
    fair = None if evaluation.plan.entries[0].point else evaluation.at_best_eta
    scores, speed = evaluation.held_out, fair or evaluation.as_configured
    worse = [label for label, gain in scores.gains.items() if gain.low > 0] if scores else []
    tested = {label: each.held_out for label, each in evaluation.outcomes.items() if each.held_out}
    guessing = [label for label, each in tested.items() if each.score.value <= each.baseline]
    unfit = worse + guessing * (len(guessing) < len(tested))
    speed_matters = evaluation.aims_at_goal and (evaluation.plan.textbook or not scores)
    if speed and speed_matters and speed.ranking[0] not in unfit:
        basis = say("answer.best_eta" if fair else "answer.as_configured")
        if not speed.enough_runs:
            return say("answer.too_few", name=speed.ranking[0], basis=basis)
        fastest = [speed.ranking[0], *(label for label in speed.ties if label not in unfit)]
        key = "answer.fastest" if len(fastest) == 1 else "answer.fastest_tied"
        return say(key, names=say.listed(fastest), basis=basis)
    if scores is None:
        return say("answer.none_solved") if evaluation.aims_at_goal else None
    best = scores.ranking[0]
    if tested[best].score.low <= tested[best].baseline:
        return say("answer.no_better_than_guess")
    tied = [label for label in scores.ranking if label not in worse]
    key = "answer.best" if len(tied) == 1 else "answer.best_tied"
    return say(key, name=best, names=_named(tied, evaluation, say))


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
        and len(contest.ranking) > 1
        and evaluation.aims_at_goal
    ):
        leader = evaluation.outcomes[contest.ranking[0]]
        epochs = numbers.with_interval(leader.epochs, _cost(leader))
        yield say("finding.fastest", name=leader.label, epochs=epochs) + _margin(contest, say)


def _race(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    if not (contest := evaluation.at_best_eta):
        return
    leader = evaluation.outcomes[contest.ranking[0]]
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
    text = say("finding.tied", names=say.listed(contest.ties)) if contest.ties else ""
    if contest.speed_up and math.isfinite(contest.speed_up.value):
        factor = numbers.with_interval(contest.speed_up, lambda value: f"{numbers.factor(value)}×")
        text += say("finding.factor", name=contest.runner_up, factor=factor)
    return text


def _held_out(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    if not (contest := evaluation.held_out):
        return
    best, task = evaluation.outcomes[contest.ranking[0]], evaluation.schema.task
    assert best.held_out
    write = numbers.score_format(task == "classification")
    text = say(
        f"finding.held_out.{task}",
        name=best.label,
        rows=f"{len(best.held_out.rows):,}",
        score=numbers.with_interval(best.held_out.score, write),
        baseline=write(best.held_out.baseline),
    )
    scores = {k: score.value for k in contest.gains if (score := evaluation.outcomes[k].test_score)}
    quoted = {k: say("finding.score", name=k, score=write(value)) for k, value in scores.items()}
    worse = [quoted[label] for label, gain in contest.gains.items() if gain.low > 0]
    tied = [quoted[label] for label, gain in contest.gains.items() if gain.low <= 0]
    if best.held_out.score.low <= best.held_out.baseline:
        text += say("finding.like_guessing")
        below = best.held_out.score.value < best.held_out.baseline
        if below and evaluation.source.protocol == "leave_one_out":
            yield text + say("finding.below_guess")
            return
    if worse:
        text += say("finding.worse", names=say.listed(worse))
    if tied:
        key = "finding.tied" if len(tied) == 1 else "finding.others_tied"
        text += say(key, names=tied[-1], count=len(tied))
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


def _flags(evaluation: Evaluation, say: Messages) -> Iterator[str]:
    outcomes = evaluation.outcomes.values()
    for key, counts in {
        # Those on folds count too, as they lower the held-out score.
        "diverged": [
            (int((each.networks.status == "diverged").sum()), each.networks.status.size)
            for each in outcomes
        ],
        "one_class": [(each.one_class_runs, each.runs) for each in outcomes],
    }.items():
        shares = [
            say("finding.share", name=each.label, solved=count, runs=runs)
            for each, (count, runs) in zip(outcomes, counts, strict=True)
            if count
        ]
        if shares:
            yield say(f"finding.{key}", shares=say.listed(shares))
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
