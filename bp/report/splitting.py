"""How rows were held out, in words."""

from bp.data.sources import Source
from bp.data.splits import copied_in_test_file
from bp.data.table import Table
from bp.report.messages import Translator
from bp.study.evaluate.estimates import Evaluation, Outcome


def protocols(evaluation: Evaluation, translate: Translator) -> list[str]:
    """One text if all entries were treated alike, and else one for each way, with its entries."""
    ways: dict[str, list[str]] = {}
    for label, outcome in evaluation.outcomes.items():
        ways.setdefault(_protocol(outcome, evaluation.table, translate), []).append(label)
    if len(ways) == 1:
        return list(ways)
    return [
        translate("protocol.for", names=translate.listed(own), text=text)
        for text, own in ways.items()
    ]


def how_held_out(source: Source, table: Table, translate: Translator) -> str:
    """The protocol, and the reasons that the table gives for keeping rows together or in order."""
    info, protocol = table.info, source.protocol
    in_time = ".in_time" * (table.times is not None and protocol in ("folds", "holdout"))
    rows = f"{source.train_rows or info.test_rows:,}"
    text = translate(f"protocol.{protocol}{in_time}", folds=source.folds, rows=rows, time=info.time)
    if protocol == "none":
        return text
    if info.group:
        return text + translate(
            "protocol.subjects", name=info.group, count=f"{table.cluster_count:,}"
        )
    copies = int(copied_in_test_file(table).sum()) if protocol == "test" else 0
    if copies:
        return text + translate("protocol.test_copies", count=f"{copies:,}")
    repeats = (info.rows - table.cluster_count) * (protocol != "test")
    return text + (translate("protocol.copies", count=f"{repeats:,}") if repeats else "")


def _protocol(outcome: Outcome, table: Table, translate: Translator) -> str:
    rows, validation = len(outcome.train_rows), outcome.validation_rows
    text = how_held_out(outcome.source, table, translate)
    if validation:
        counts = {"rows": rows, "learned": rows - validation, "validation": validation}
        text += translate("protocol.validation", **{key: f"{n:,}" for key, n in counts.items()})
    return text
