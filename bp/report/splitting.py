"""How rows were held out, in words."""

from bp.data.sources import Source
from bp.data.splits import copied_in_test_file
from bp.data.table import Table
from bp.report.messages import Translator
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation


def protocols(evaluation: Evaluation, words: Wording) -> list[str]:
    """Each sentence once, with the entries that it is about unless it is about all."""
    ways: dict[str, list[str]] = {}
    for label, outcome in evaluation.outcomes.items():
        ways.setdefault(how_held_out(outcome.source, evaluation.table, words), []).append(label)
    for label, outcome in evaluation.outcomes.items():
        if validation := outcome.validation_rows:
            rows = len(outcome.train_rows)
            counts = {"rows": rows, "learned": rows - validation, "validation": validation}
            text = words("protocol.validation", **{key: f"{n:,}" for key, n in counts.items()})
            ways.setdefault(text, []).append(label)
    return [
        text
        if len(own) == len(evaluation.outcomes)
        else words("protocol.for", names=words.names(own), text=text)
        for text, own in ways.items()
    ]


def how_held_out(source: Source, table: Table, translate: Translator) -> str:
    """The protocol, and the reasons that the table gives for keeping rows together or in order."""
    info, protocol = table.info, source.protocol
    in_time = ".in_time" * (table.times is not None and protocol in ("folds", "holdout"))
    in_time = in_time or ".once" * (protocol == "holdout" and source.folds == 1)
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
