"""The sentences that back up a data set's answer, each computed from its results."""

import math
from collections.abc import Iterator

from bp.report import numbers, phrases
from bp.report.wording import Wording, continued
from bp.study.evaluate.estimates import Evaluation, SpeedComparison

# Validation error has to end this far above its lowest for overtraining to be named.
OVERTRAINED = 1.1
# A training R² above this shows that the rows were learnt.
GOOD_FIT = 0.5


def findings(evaluation: Evaluation, words: Wording) -> list[str]:
    """The evidence for the verdict comes first."""
    by_score = evaluation.verdict and evaluation.verdict.kind in ("best", "guess")
    main = [_held_out, _hidden_layer, _speed] if by_score else [_speed, _held_out]
    parts = *main, _solving, _overtraining, divergence, _flags
    return [words.sentence(text) for part in parts for text in part(evaluation, words)]


def _solving(evaluation: Evaluation, words: Wording) -> Iterator[str]:
    outcomes = evaluation.outcomes
    if evaluation.aims_at_goal:
        eta = phrases.which_eta(evaluation, words, best_eta=False)
        yield words("topic.clauses", eta=eta, clauses=phrases.solving(list(outcomes), words))
        return
    length = {label: each.median_epochs_run for label, each in outcomes.items()}
    order = sorted(length, key=length.__getitem__)
    first, last = order[0], order[-1]
    if length[first] < length[last]:
        yield words(
            "finding.stopped",
            first=words.name(first),
            fewest=f"{length[first]:,.0f}",
            last=words.name(last),
            most=f"{length[last]:,.0f}",
        )
    unfinished = [
        label
        for label, each in outcomes.items()
        if each.entry.settings.early_stopping and 2 * each.count("max_epochs") > each.runs
    ]
    if unfinished:
        yield words("finding.unfinished", names=words.names(unfinished))


def _speed(evaluation: Evaluation, words: Wording) -> Iterator[str]:
    if not evaluation.aims_at_goal:
        return
    for best_eta in evaluation.raced, not evaluation.raced:
        comparison = evaluation.at_best_eta if best_eta else evaluation.as_configured
        if not comparison or (
            len(comparison.ranking.order) == 1 and not (best_eta and evaluation.raced)
        ):
            continue
        leader = comparison.ranking.best[0]
        pace = phrases.pace_of(evaluation, leader, best_eta=best_eta)
        text = words(
            "answer.fastest.clear" if len(comparison.ranking.order) > 1 else "finding.took",
            eta=phrases.which_eta(evaluation, words, best_eta=best_eta),
            name=words.name(leader),
            fastest=phrases.fastest(evaluation, pace, words, with_eta=best_eta),
            epochs=phrases.epochs(pace, words, with_eta=best_eta),
        )
        text += _margin(evaluation, comparison, words)
        yield text
    outcomes = evaluation.outcomes.items()
    if at_edge := [label for label, each in outcomes if each.race and each.race.at_edge]:
        yield words("finding.edge", names=words.names(at_edge))
    if evaluation.measure == "operations":
        cost = {label: each.epoch_operations for label, each in outcomes if each.ever_solves}
        cheap, dear = min(cost, key=cost.__getitem__), max(cost, key=cost.__getitem__)
        factor = numbers.factor(cost[dear] / cost[cheap])
        yield words("finding.dear", dear=words.name(dear), cheap=words.name(cheap), factor=factor)


def _margin(evaluation: Evaluation, comparison: SpeedComparison, words: Wording) -> str:
    if len(comparison.ranking.order) == 1:
        return ""
    if not comparison.enough_runs:
        return words("finding.too_few")
    ties, undecided = comparison.ranking.best[1:], comparison.ranking.undecided
    text = words("finding.tied", names=words.names(ties, "or")) if ties else ""
    if comparison.runner_up and comparison.speed_up and math.isfinite(comparison.speed_up.value):
        text += words(
            f"finding.factor.{evaluation.measure}",
            name=words.name(comparison.runner_up),
            factor=numbers.with_interval(comparison.speed_up, lambda x: f"{numbers.factor(x)}×"),
            slower=numbers.percent(comparison.runner_up_slower).replace(".0%", "%"),
        )
    return text + (words("finding.undecided", names=words.names(undecided)) if undecided else "")


def _held_out(evaluation: Evaluation, words: Wording) -> Iterator[str]:
    if not (ranking := evaluation.held_out):
        return
    best, kind = evaluation.outcomes[ranking.best[0]], phrases.score_kind(evaluation)
    assert best.held_out
    write = phrases.score_writer(evaluation)
    text = words(
        f"finding.held_out.{kind}",
        name=words.name(best.label),
        rows=f"{len(best.held_out.rows):,}",
        score=numbers.with_interval(best.held_out.deciding, write),
        baseline=write(best.held_out.chance),
    )
    if evaluation.at_best_eta:
        eta = phrases.which_eta(evaluation, words, best_eta=False)
        text = words("finding.tested_at", eta=eta, text=continued(text))
    if not best.held_out.beats_a_guess:
        text += words("finding.like_guessing")
        below = best.held_out.deciding.value < best.held_out.chance
        if below and best.source.protocol == "leave_one_out":
            yield text + words("finding.below_guess")
            return
    groups = {"tied": ranking.best[1:], "worse": ranking.beaten, "undecided": ranking.undecided}
    for key, labels in groups.items():
        if labels:
            names = words.quoted(
                labels, lambda k: phrases.score(evaluation, evaluation.outcomes[k])
            )
            text += words(f"finding.{key}", names=names)
    yield text


def _hidden_layer(evaluation: Evaluation, words: Wording) -> Iterator[str]:
    ranking, verdict = evaluation.held_out, evaluation.verdict
    if (
        ranking
        and verdict
        and verdict.kind == "best"
        and {"linear", "recommended"} <= {*ranking.order}
    ):
        pays = "recommended" in ranking.beaten_by["linear"]
        yield words("finding.hidden_pays" if pays else "finding.linear_suffices")


def _overtraining(evaluation: Evaluation, words: Wording) -> Iterator[str]:
    factors = {
        label: rise[0]
        for label, each in evaluation.outcomes.items()
        if (rise := phrases.overtraining(each))
    }
    rising = sorted((k for k in factors if factors[k] > OVERTRAINED), key=factors.__getitem__)
    if rising:
        names = words.quoted(rising, lambda label: f"{numbers.factor(factors[label])}×")
        yield words("finding.overtrained", names=names)
    if flat := [label for label in factors if label not in rising]:
        yield words("finding.not_overtrained", names=words.names(flat))
    wild = [
        label
        for label, each in evaluation.outcomes.items()
        if not evaluation.schema.classes
        and each.test_score
        and each.test_score.value < 0
        and each.train_score > GOOD_FIT
    ]
    if wild:
        yield words("finding.wild_fit", names=words.names(wild))


def _counted(counts: dict[str, tuple[int, int]], words: Wording) -> str:
    """The entries that have some of their runs counted, from the smallest share up."""
    labels = sorted((k for k in counts if counts[k][0]), key=lambda k: counts[k][0] / counts[k][1])

    def share(label: str) -> str:
        return words("phrase.share", count=f"{counts[label][0]:,}", runs=f"{counts[label][1]:,}")

    return words.quoted(labels, share)


def divergence(evaluation: Evaluation, words: Wording) -> Iterator[str]:
    """Networks on folds count too, as they lower the held-out score."""
    statuses = {label: each.networks.status for label, each in evaluation.outcomes.items()}
    counts = {label: (int((own == "diverged").sum()), own.size) for label, own in statuses.items()}
    if names := _counted(counts, words):
        lost = [label for label, each in evaluation.outcomes.items() if each.example is None]
        no_model = words("finding.no_model", names=words.names(lost)) if lost else ""
        yield words("finding.diverged", names=names) + no_model


def _flags(evaluation: Evaluation, words: Wording) -> Iterator[str]:
    counts = {
        label: (each.one_class_runs, each.runs) for label, each in evaluation.outcomes.items()
    }
    if names := _counted(counts, words):
        yield words("finding.one_class", names=names)
    if skipped := evaluation.plan.skipped:
        yield words("finding.skipped", names=words.listed(list(map(words.variant, skipped))))
    guessed = [
        f"{name} ({words(f'dropped.{why}')})"
        for name, why in evaluation.table.info.dropped.items()
        if why != "ignored"
    ]
    if guessed and not evaluation.plan.textbook:
        yield words("finding.dropped", names=words.listed(guessed))
    if any(note.kind == "wild_value" for note in evaluation.table.info.notes):
        yield words("finding.wild")
