"""How rows were held out, in words."""

from bp.report.messages import Messages
from bp.study.estimates import Evaluation, Outcome


def protocols(evaluation: Evaluation, say: Messages) -> list[str]:
    """One text if all entries were treated alike, and else one for each way, with its entries."""
    ways: dict[str, list[str]] = {}
    for label, outcome in evaluation.outcomes.items():
        ways.setdefault(_protocol(outcome, say), []).append(label)
    if len(ways) == 1:
        return list(ways)
    return [say("protocol.for", names=say.listed(own), text=text) for text, own in ways.items()]


def _protocol(outcome: Outcome, say: Messages) -> str:
    source, rows, validation = outcome.source, len(outcome.train_rows), outcome.validation_rows
    text = say(f"protocol.{source.protocol}", folds=source.folds, rows=f"{rows:,}")
    if validation:
        counts = {"rows": rows, "learned": rows - validation, "validation": validation}
        text += say("protocol.validation", **{key: f"{n:,}" for key, n in counts.items()})
    return text
