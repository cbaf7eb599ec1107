"""The answer for one data set: which entries to recommend, and on what grounds."""

from collections.abc import Mapping

from bp.study.evaluate.estimates import Outcome, Ranking, SpeedComparison, Verdict


def decide(
    outcomes: Mapping[str, Outcome],
    speed: SpeedComparison | None,
    scores: Ranking | None,
    *,
    aims_at_goal: bool,
    textbook: bool,
) -> Verdict | None:
    """On textbook data the fastest entries, unless they generalise badly; otherwise the best."""
    tested = {label: each.held_out for label, each in outcomes.items() if each.held_out}
    guessing = [label for label, each in tested.items() if each.deciding.value <= each.chance]
    unfit = [*(scores.beaten if scores else ()), *guessing * (len(guessing) < len(tested))]
    if speed and aims_at_goal and (textbook or not scores):
        fastest = speed.ranking.best
        if fastest[0] not in unfit:
            if not speed.enough_runs:
                return Verdict("too_few", fastest[:1])
            return Verdict("fastest", [label for label in fastest if label not in unfit])
    if scores is None:
        return Verdict("none_solved", []) if aims_at_goal else None
    return Verdict("best" if tested[scores.best[0]].beats_a_guess else "guess", scores.best)
