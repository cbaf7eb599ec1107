"""How rows were held out, in words."""

from bp.data.sources import Source
from bp.data.splits import copied_in_test_file
from bp.data.table import Table
from bp.report.messages import Messages
from bp.study.evaluate.estimates import Evaluation, Outcome


def protocols(evaluation: Evaluation, say: Messages) -> list[str]:
    """One text if all entries were treated alike, and else one for each way, with its entries."""
    ways: dict[str, list[str]] = {}
    for label, outcome in evaluation.outcomes.items():
        ways.setdefault(_protocol(outcome, evaluation.table, say), []).append(label)
    if len(ways) == 1:
        return list(ways)
    return [say("protocol.for", names=say.listed(own), text=text) for text, own in ways.items()]


def how_held_out(source: Source, table: Table, say: Messages) -> str:
    """The protocol, and the reasons that the table gives for keeping rows together or in order."""
    info, protocol = table.info, source.protocol
    in_time = ".in_time" * (table.times is not None and protocol in ("folds", "holdout"))
    rows = f"{source.train_rows or info.test_rows:,}"
    text = say(f"protocol.{protocol}{in_time}", folds=source.folds, rows=rows, time=info.time)
    if protocol == "none":
        return text
    if info.group:
        return text + say("protocol.subjects", name=info.group, count=f"{table.cluster_count:,}")
    copies = int(copied_in_test_file(table).sum()) if protocol == "test" else 0
    if copies:
        return text + say("protocol.test_copies", count=f"{copies:,}")
    repeats = (info.rows - table.cluster_count) * (protocol != "test")
    return text + (say("protocol.copies", count=f"{repeats:,}") if repeats else "")


def _protocol(outcome: Outcome, table: Table, say: Messages) -> str:
    rows, validation = len(outcome.train_rows), outcome.validation_rows
    text = how_held_out(outcome.source, table, say)
    if validation:
        counts = {"rows": rows, "learned": rows - validation, "validation": validation}
        text += say("protocol.validation", **{key: f"{n:,}" for key, n in counts.items()})
    return text
