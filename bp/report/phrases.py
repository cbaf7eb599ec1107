"""Parts of sentences that both a data set's answer and its findings use."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain, repeat

from bp.report import numbers
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation, Outcome, Pace


def pace_of(evaluation: Evaluation, label: str, *, best_eta: bool) -> Pace:
    pace = evaluation.outcomes[label].pace_at(best_eta=best_eta)
    assert pace
    return pace


def share(pace: Pace, words: Wording) -> str:
    return words("phrase.share", count=f"{pace.solved_runs:,}", runs=f"{pace.runs:,}")


def unsolved(pace: Pace | None, words: Wording) -> str:
    return words("legend.unsolved" if pace and pace.solved_runs else "legend.never")


def fastest(evaluation: Evaluation, pace: Pace, words: Wording, *, with_eta: bool) -> str:
    """What the fastest entry did, as the verb and the rest of a sentence."""
    return words(f"fastest.{evaluation.measure}", epochs=epochs(pace, words, with_eta=with_eta))


def epochs(pace: Pace, words: Wording, *, with_eta: bool = False) -> str:
    if math.isinf(median := pace.median_epochs.value):
        return unsolved(pace, words)
    text = words("phrase.one_epoch" if median == 1 else "phrase.epochs", count=f"{median:,.0f}")
    if with_eta and not math.isnan(pace.eta):
        return words("phrase.at_eta", epochs=text, eta=f"{pace.eta:g}")
    return text


def which_eta(evaluation: Evaluation, words: Wording, *, best_eta: bool) -> str:
    """The opening of a sentence about speed or reliability, which depend on η."""
    if best_eta:
        return words("eta.best")
    entries = [each.entry for each in evaluation.outcomes.values() if not math.isnan(each.pace.eta)]
    etas = {entry.settings.eta for entry in entries}
    if (
        any(key.rpartition(".")[2] == "eta" for entry in entries for key in entry.varied)
        or not etas
    ):
        return words("eta.swept")
    if len(etas) > 1:
        return words("eta.own")
    key = "eta.shared" if len(entries) == len(evaluation.outcomes) else "eta.shared_by_some"
    return words("eta.auto") if "auto" in etas else words(key, eta=f"{etas.pop():g}")


def partly_solved(paces: Mapping[str, Pace], words: Wording) -> str:
    """How many runs each entry solved, as a clause. Many entries get one range together."""
    shares = {words.name(label): share(pace, words) for label, pace in paces.items()}
    if not words.are_few(list(paces)):
        fewest, *_, most = sorted(paces.values(), key=lambda pace: pace.solved.value)
        counts = words("list.range", first=fewest.solved_runs, last=most.solved_runs)
        shares = {words.names(list(paces)): words("phrase.share", count=counts, runs=most.runs)}
    keys = chain(["solving.first"], repeat("solving.next"))
    return words.listed(
        [
            words(key, name=name, share=text)
            for key, (name, text) in zip(keys, shares.items(), strict=False)
        ]
    )


def solving(labels: Sequence[str], words: Wording) -> str:
    """Who reached the goal always, sometimes and never, as clauses without a full stop."""
    paces = {label: words.outcomes[label].pace for label in labels}
    ordered = sorted(labels, key=lambda label: -paces[label].solved.value)
    always = [label for label in ordered if paces[label].solved.value == 1]
    never = [label for label in ordered if paces[label].solved.value == 0]
    sometimes = [label for label in ordered if label not in (*always, *never)]
    clauses = [words("solving.always", names=words.names(always))] if always else []
    if sometimes:
        clauses.append(partly_solved({label: paces[label] for label in sometimes}, words))
    if never:
        budget = f"{min(words.outcomes[label].entry.settings.max_epochs for label in never):,}"
        clauses.append(words("solving.never", names=words.names(never), budget=budget))
    return words("list.semicolon").join(clauses)


def score_kind(evaluation: Evaluation) -> str:
    """Which held-out score decides: classification, regression or auc."""
    by_auc = any(each.held_out and each.held_out.auc for each in evaluation.outcomes.values())
    return "auc" if by_auc else evaluation.schema.task


def score_writer(evaluation: Evaluation) -> numbers.Format:
    """How the deciding score is written. Only accuracy is a percentage."""
    return numbers.score_format(score_kind(evaluation) == "classification")


def score(evaluation: Evaluation, outcome: Outcome) -> str:
    assert outcome.held_out
    return score_writer(evaluation)(outcome.held_out.deciding.value)


def overtraining(outcome: Outcome) -> tuple[float, int] | None:
    """The median validation error at the end over its lowest, and the epoch of the lowest."""
    curve = outcome.validation_band[1]
    if outcome.entry.settings.early_stopping or not 0 < curve.min() <= curve.max() < math.inf:
        return None
    return float(curve[-1] / curve.min()), int(outcome.curve_epochs[curve.argmin()])
