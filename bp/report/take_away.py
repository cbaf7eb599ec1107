"""Which saved model to use, and the command that uses it."""

from collections.abc import Iterator

from bp.report.tabulation import Cell, Grid
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation
from bp.study.plan.quoting import quoted


def advice(evaluation: Evaluation, folder: str, words: Wording) -> tuple[str, str] | None:
    """A sentence and a command. `folder` is the report's, in reports/."""
    if (outcome := evaluation.to_use) is None:
        return None
    path = f"reports/{folder}/{evaluation.model_paths[outcome.label]}"
    key = (
        "model.doubtful" if outcome.held_out and not outcome.held_out.beats_a_guess else "model.use"
    )
    return words(
        key, name=words.name(outcome.label, with_key=True)
    ), f"bp predict {quoted(path)} NEW_TABLE"


def model_files(evaluation: Evaluation, words: Wording) -> Grid | None:
    """Only in a sweep, where a file's name does not give its setting."""
    if not evaluation.plan.entries[0].point or not evaluation.model_paths:
        return None
    rows = [[Cell(label), Cell(path)] for label, path in evaluation.model_paths.items()]
    return Grid([words("column.variant"), words("column.file")], rows)


def for_terminal(evaluation: Evaluation, folder: str, words: Wording) -> Iterator[str]:
    if (files := model_files(evaluation, words)) and not evaluation.plan.textbook:
        yield from ("", *(f"{path.text}: {label.text}" for label, path in files.rows))
    if lines := advice(evaluation, folder, words):
        yield from ("", lines[0], f"  {lines[1]}")
