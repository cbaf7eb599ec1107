"""The answer for a data set that no declared comparison speaks of: which variant to use."""

from collections.abc import Sequence

from bp.report import numbers, phrases
from bp.report.answers.question import Answer
from bp.report.wording import Wording, continued
from bp.study.evaluate.estimates import Evaluation

# An answer points out a winner that solves a smaller share of its runs than this.
RELIABLE = 0.95


def verdict(evaluation: Evaluation, words: Wording) -> Answer:
    labels = list(evaluation.outcomes)
    if not any(each.example for each in evaluation.outcomes.values()):
        return Answer(words("answer.all_diverged"), "curves", labels)
    if evaluation.verdict is None:
        best = min(evaluation.outcomes.values(), key=lambda each: each.train_mse.value)
        text = words(
            "answer.lowest_error",
            name=words.name(best.label),
            mse=numbers.brief(best.train_mse.value) or "∞",
        )
        return Answer(text, "curves", [best.label])
    if evaluation.verdict.kind == "none_solved":
        eta = phrases.which_eta(evaluation, words, best_eta=False)
        return Answer(words("answer.none_solved", eta=eta), "curves", labels)
    if evaluation.verdict.kind in ("best", "guess"):
        return _overruled(evaluation, words) or best_held_out(evaluation, words)
    return fastest(evaluation, words, evaluation.winners, advises=True)


def _overruled(evaluation: Evaluation, words: Wording) -> Answer | None:
    """On textbook data speed usually decides, so say why it does not."""
    speed, verdict, raced = evaluation.speed, evaluation.verdict, evaluation.raced
    if not (evaluation.plan.textbook and evaluation.aims_at_goal and speed and verdict):
        return None
    best, rows = evaluation.outcomes[verdict.labels[0]], words("phrase.held_out")
    if raced:
        tested_at = continued(phrases.which_eta(evaluation, words, best_eta=False))
        rows = words("name.aside", name=rows, aside=tested_at)
    text = words(
        f"answer.overruled.{verdict.kind}",
        eta=phrases.which_eta(evaluation, words, best_eta=raced),
        name=words.name(speed.ranking.best[0]),
        least=words(f"least.{evaluation.measure}"),
        rows=rows,
        best=words.name(best.label),
        score=words(
            f"score.{phrases.score_kind(evaluation)}", score=phrases.score(evaluation, best)
        ),
    )
    return Answer(text, "held_out", verdict.labels)


def fastest(
    evaluation: Evaluation, words: Wording, labels: Sequence[str], *, advises: bool
) -> Answer:
    """Only an entry that is clear of all others is recommended."""
    speed, raced = evaluation.speed, evaluation.raced
    assert speed
    paces = {label: phrases.pace_of(evaluation, label, best_eta=raced) for label in labels}
    if len(evaluation.outcomes) == 1:
        kind = "alone"
    elif not speed.enough_runs:
        kind, labels = "too_few", labels[:1]
    elif len(labels) > 1:
        kind = "tied" if len(labels) == 2 else "tied_many"
    else:
        kind = "unsure" if speed.ranking.undecided else "use" if advises else "clear"
    text = words(
        f"answer.fastest.{kind}",
        eta=continued(phrases.which_eta(evaluation, words, best_eta=raced)),
        name=words.name(labels[0], with_key=kind == "use"),
        names=words.quoted(labels, lambda k: phrases.epochs(paces[k], words, with_eta=raced)),
        others=words.names(labels[1:], "or"),
        least=words(f"least.{evaluation.measure}"),
        fastest=phrases.fastest(evaluation, paces[labels[0]], words, with_eta=raced),
        epochs=phrases.epochs(paces[labels[0]], words, with_eta=raced),
    )
    if failing := {label: paces[label] for label in labels if paces[label].solved.value < RELIABLE}:
        if list(failing) == list(labels[:1]) and kind != "tied":
            text += words("answer.unreliable.one", share=phrases.share(paces[labels[0]], words))
        else:
            text += words("answer.unreliable", shares=phrases.partly_solved(failing, words))
    return Answer(text, "speed", labels)


def best_held_out(evaluation: Evaluation, words: Wording) -> Answer:
    ranking = evaluation.held_out
    assert ranking
    leader, *tied = ranking.best
    best, kind = evaluation.outcomes[leader], phrases.score_kind(evaluation)
    assert best.held_out
    if not best.held_out.beats_a_guess:
        case = "guess"
    elif len(evaluation.outcomes) == 1:
        case = "alone"
    else:
        case = "tied" if tied else "unsure" if ranking.undecided else "use"
    text = words(
        f"answer.best.{case}",
        name=words.name(leader, with_key=case == "use"),
        score=words(f"score.{kind}", score=phrases.score(evaluation, best)),
        others=words.names(tied, "or"),
        guess=phrases.score_writer(evaluation)(best.held_out.chance),
        rows=f"{len(best.held_out.rows):,}",
    )
    return Answer(text, "held_out", ranking.best)
