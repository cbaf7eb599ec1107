"""A few plain sentences about one data set, each computed from its results."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bp.report import numbers
from bp.report.messages import Translator
from bp.study.evaluate.estimates import Evaluation, Outcome, Ranking, SpeedComparison

# Validation error has to end this far above its lowest for overtraining to be named.
OVERTRAINED = 1.1
# A headline points out a winner that solves a smaller share of its runs than this.
RELIABLE = 0.95


class Findings(NamedTuple):
    answer: str | None
    sentences: list[str]


def findings(evaluation: Evaluation, translate: Translator) -> Findings:
    parts = _solving, _speed, _race, _held_out, _hidden_layer, _overtraining, divergence, _flags
    sentences = [sentence for part in parts for sentence in part(evaluation, translate)]
    return Findings(
        _answer(evaluation, translate) if len(evaluation.outcomes) > 1 else None, sentences
    )


def _answer(evaluation: Evaluation, translate: Translator) -> str | None:
    if evaluation.verdict is None:
        return None
    kind, labels = evaluation.verdict
    if kind in ("none_solved", "guess"):
        return translate(f"answer.{kind}")
    if kind == "best":
        assert evaluation.held_out
        key = _certainty(labels, evaluation.held_out)
        return translate(
            f"answer.best{key}", name=labels[0], names=_named(labels, evaluation, translate)
        )
    raced = evaluation.speed is evaluation.at_best_eta
    assert evaluation.speed
    key = (
        "too_few" if kind == "too_few" else "fastest" + _certainty(labels, evaluation.speed.ranking)
    )
    basis = translate("answer.best_eta" if raced else "answer.as_configured")
    failures = []
    for each in map(evaluation.outcomes.__getitem__, labels):
        costs = each.race.costs if raced and each.race else each.costs
        if (solved := int(np.isfinite(costs).sum())) < RELIABLE * len(costs):
            failures.append(
                translate("finding.share", name=each.label, solved=solved, runs=len(costs))
            )
    caution = translate("answer.unreliable", shares=translate.listed(failures)) if failures else ""
    return translate(f"answer.{key}", names=translate.listed(labels), basis=basis) + caution


def _certainty(labels: Sequence[str], ranking: Ranking) -> str:
    """The ending of a headline's key. Only an entry that is clear of all others is recommended."""
    return "_tied" if len(labels) > 1 else "_unsure" if ranking.undecided else ""


def _named(labels: Sequence[str], evaluation: Evaluation, translate: Translator) -> str:
    """A variant's name alone stands for all its sweep points."""
    variants = {label: each.entry.variant for label, each in evaluation.outcomes.items()}
    partial = {variant for label, variant in variants.items() if label not in labels}
    names = (label if variants[label] in partial else variants[label] for label in labels)
    return translate.listed(list(dict.fromkeys(names)))


def _solving(evaluation: Evaluation, translate: Translator) -> Iterator[str]:
    outcomes = list(evaluation.outcomes.values())
    if not evaluation.aims_at_goal:
        length = {each.label: np.median(each.networks.epochs[0]) for each in outcomes}
        by_length = [
            f"{label} {length[label]:,.0f}" for label in sorted(length, key=length.__getitem__)
        ]
        if len(set(length.values())) > 1:
            yield translate("finding.stopped", lengths=translate.listed(by_length))
        unfinished = [
            each.label
            for each in outcomes
            if each.entry.settings.early_stopping and 2 * each.count("max_epochs") > each.runs
        ]
        if unfinished:
            yield translate("finding.unfinished", names=_named(unfinished, evaluation, translate))
        return
    always = [each.label for each in outcomes if each.solved_runs == each.runs]
    never = [each for each in outcomes if each.solved_runs == 0]
    sometimes = [
        translate("finding.share", name=each.label, solved=each.solved_runs, runs=each.runs)
        for each in outcomes
        if 0 < each.solved_runs < each.runs
    ]
    parts = (
        [translate("finding.always", names=_named(always, evaluation, translate))] if always else []
    )
    if sometimes:
        parts.append(translate("finding.sometimes", shares=translate.listed(sometimes)))
    if never:
        budget = min(each.entry.settings.max_epochs for each in never)
        names = _named([each.label for each in never], evaluation, translate)
        parts.append(translate("finding.never", names=names, budget=f"{budget:,}"))
    yield translate("list.space").join(parts)


def _speed(evaluation: Evaluation, translate: Translator) -> Iterator[str]:
    if (
        (comparison := evaluation.as_configured)
        and len(comparison.ranking.order) > 1
        and evaluation.aims_at_goal
    ):
        leader = evaluation.outcomes[comparison.ranking.best[0]]
        epochs = numbers.with_interval(leader.epochs, _cost(leader))
        yield translate("finding.fastest", name=leader.label, epochs=epochs) + _margin(
            comparison, translate
        )


def _race(evaluation: Evaluation, translate: Translator) -> Iterator[str]:
    if not (comparison := evaluation.at_best_eta):
        return
    leader = evaluation.outcomes[comparison.ranking.best[0]]
    assert leader.race and leader.race.epochs
    epochs = numbers.with_interval(leader.race.epochs, _cost(leader))
    text = translate(
        "finding.race", name=leader.label, eta=f"{leader.race.best_eta:g}", epochs=epochs
    )
    at_edge = [
        label for label, each in evaluation.outcomes.items() if each.race and each.race.at_edge
    ]
    edge = translate("finding.edge", names=translate.listed(at_edge)) if at_edge else ""
    yield text + _margin(comparison, translate) + edge


def _cost(outcome: Outcome) -> numbers.Format:
    return numbers.cost_format(outcome.entry.settings.max_epochs)


def _margin(comparison: SpeedComparison, translate: Translator) -> str:
    if not comparison.enough_runs:
        return translate("finding.too_few")
    ties, undecided = comparison.ranking.best[1:], comparison.ranking.undecided
    text = translate("finding.tied", names=translate.listed(ties)) if ties else ""
    if comparison.speed_up and math.isfinite(comparison.speed_up.value):
        factor = numbers.with_interval(
            comparison.speed_up, lambda value: f"{numbers.factor(value)}×"
        )
        slower = numbers.percent(comparison.runner_up_slower).replace(".0%", "%")
        text += translate("finding.factor", name=comparison.runner_up, factor=factor, slower=slower)
    return text + (
        translate("finding.undecided", names=translate.listed(undecided)) if undecided else ""
    )


def _held_out(evaluation: Evaluation, translate: Translator) -> Iterator[str]:
    if not (ranking := evaluation.held_out):
        return
    best, task = evaluation.outcomes[ranking.best[0]], str(evaluation.schema.task)
    assert best.held_out
    task = "auc" if best.held_out.auc else task
    write = numbers.score_format(task == "classification")
    text = translate(
        f"finding.held_out.{task}",
        name=best.label,
        rows=f"{len(best.held_out.rows):,}",
        score=numbers.with_interval(best.held_out.deciding, write),
        baseline=write(best.held_out.chance),
    )
    if not best.held_out.beats_a_guess:
        text += translate("finding.like_guessing")
        below = best.held_out.deciding.value < best.held_out.chance
        if below and best.source.protocol == "leave_one_out":
            yield text + translate("finding.below_guess")
            return
    quoted = {
        label: translate("finding.score", name=label, score=write(each.held_out.deciding.value))
        for label, each in evaluation.outcomes.items()
        if each.held_out
    }
    if tied := ranking.best[1:]:
        key = "finding.tied" if len(tied) == 1 else "finding.others_tied"
        text += translate(key, names=quoted[tied[-1]], count=len(tied))
    for key, labels in ("worse", ranking.beaten), ("undecided", ranking.undecided):
        if labels:
            text += translate(
                f"finding.{key}", names=translate.listed([quoted[label] for label in labels])
            )
    yield text


def _hidden_layer(evaluation: Evaluation, translate: Translator) -> Iterator[str]:
    ranking = evaluation.held_out
    if (
        ranking
        and evaluation.verdict
        and evaluation.verdict.kind == "best"
        and {"linear", "recommended"} <= {*ranking.order}
    ):
        pays = "recommended" in ranking.beaten_by["linear"]
        yield translate("finding.hidden_pays" if pays else "finding.linear_suffices")


def _overtraining(evaluation: Evaluation, translate: Translator) -> Iterator[str]:
    rises, flat = [], []
    for each in evaluation.outcomes.values():
        curve = each.validation_band[1]
        if each.entry.settings.early_stopping or not np.isfinite(curve).all():
            continue
        if curve[-1] > OVERTRAINED * curve.min() > 0:
            epoch, factor = each.curve_epochs[curve.argmin()], curve[-1] / curve.min()
            text = translate(
                "finding.rise", name=each.label, epoch=f"{epoch:,}", factor=numbers.factor(factor)
            )
            rises.append((factor, text))
        else:
            flat.append(each.label)
    if rises:
        yield translate(
            "finding.overtrained",
            rises=translate.listed([text for _, text in sorted(rises)[::-1]], 3),
        )
    if flat:
        yield translate("finding.not_overtrained", names=_named(flat, evaluation, translate))


def divergence(evaluation: Evaluation, translate: Translator) -> Iterator[str]:
    """Networks on folds count too, as they lower the held-out score."""
    outcomes = evaluation.outcomes.values()
    shares = [
        translate("finding.share", name=each.label, solved=count, runs=each.networks.status.size)
        for each in outcomes
        if (count := int((each.networks.status == "diverged").sum()))
    ]
    if shares:
        lost = [each.label for each in outcomes if each.example is None]
        no_model = translate("finding.no_model", names=translate.listed(lost)) if lost else ""
        yield translate("finding.diverged", shares=translate.listed(shares)) + no_model


def _flags(evaluation: Evaluation, translate: Translator) -> Iterator[str]:
    shares = [
        translate("finding.share", name=each.label, solved=each.one_class_runs, runs=each.runs)
        for each in evaluation.outcomes.values()
        if each.one_class_runs
    ]
    if shares:
        yield translate("finding.one_class", shares=translate.listed(shares))
    if evaluation.plan.skipped:
        yield translate("finding.skipped", names=translate.listed(evaluation.plan.skipped))
    guessed = [
        f"{name} ({translate(f'dropped.{why}')})"
        for name, why in evaluation.table.info.dropped.items()
        if why != "ignored"
    ]
    if guessed and not evaluation.plan.textbook:
        yield translate("finding.dropped", names=translate.listed(guessed))
    if any(note.kind == "wild_value" for note in evaluation.table.info.notes):
        yield translate("finding.wild")
