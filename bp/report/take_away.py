"""Which saved model to use, and the command that uses it."""

from collections.abc import Iterator

from bp.report.messages import Translator
from bp.report.tabulation import Cell, Grid
from bp.study.evaluate.estimates import Evaluation
from bp.study.plan.quoting import quoted


def advice(evaluation: Evaluation, folder: str, translate: Translator) -> tuple[str, str] | None:
    """A sentence and a command. `folder` is the report's, in reports/."""
    if (outcome := evaluation.to_use) is None:
        return None
    path = f"reports/{folder}/{evaluation.model_paths[outcome.label]}"
    key = (
        "model.doubtful" if outcome.held_out and not outcome.held_out.beats_a_guess else "model.use"
    )
    return translate(key, name=outcome.label), f"bp predict {quoted(path)} NEW_TABLE"


def model_files(evaluation: Evaluation, translate: Translator) -> Grid | None:
    """Only in a sweep, where a file's name does not give its setting."""
    if not evaluation.plan.entries[0].point or not evaluation.model_paths:
        return None
    rows = [[Cell(label), Cell(path)] for label, path in evaluation.model_paths.items()]
    return Grid([translate("column.variant"), translate("column.file")], rows)


def for_terminal(evaluation: Evaluation, folder: str, translate: Translator) -> Iterator[str]:
    if (files := model_files(evaluation, translate)) and not evaluation.plan.textbook:
        yield from ("", *(f"{path.text}: {label.text}" for label, path in files.rows))
    if words := advice(evaluation, folder, translate):
        yield from ("", words[0], f"  {words[1]}")
