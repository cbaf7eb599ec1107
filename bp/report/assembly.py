"""Gathers every file of a report."""

from collections.abc import Iterable, Sequence

from tabulate import tabulate

from bp.report import tabulation
from bp.report.artifacts import Figures, Report
from bp.report.findings import divergence
from bp.report.messages import Translator
from bp.report.page import figure_path, render
from bp.report.spreadsheets import (
    Row,
    as_csv,
    held_out_rows,
    run_rows,
    summary_rows,
    target_rows,
    unlabelled_rows,
)
from bp.report.take_away import for_terminal
from bp.study.evaluate.estimates import Evaluation
from bp.study.plan.jobs import ReportMetadata


def assemble(
    metadata: ReportMetadata, evaluations: Sequence[Evaluation], figures: Sequence[Figures]
) -> Report:
    texts = {
        "summary.csv": as_csv(summary_rows(evaluations)),
        "runs.csv": as_csv(run_rows(evaluations)),
        "config.yaml": metadata.config,
    }
    several = [each for each in evaluations if len(each.schema.targets) > 1 and each.held_out]
    if several:
        texts["targets.csv"] = as_csv(row for each in several for row in target_rows(each))
    for evaluation in evaluations:
        if evaluation.table.info.unlabelled:
            texts[f"predictions/{evaluation.plan.name}.csv"] = _for_excel(
                unlabelled_rows(evaluation)
            )
        if evaluation.held_out and not evaluation.plan.textbook:
            texts[f"held_out/{evaluation.plan.name}.csv"] = _for_excel(held_out_rows(evaluation))
    texts["index.html"] = render(metadata, evaluations, figures, dict(texts))
    models: dict[str, bytes] = {}
    for evaluation, drawn in zip(evaluations, figures, strict=True):
        for label, path in evaluation.model_paths.items():
            models |= {path: each.model} if (each := evaluation.outcomes[label].example) else {}
        for name, panels in drawn.items():
            for number, panel in enumerate(panels, 1):
                texts[figure_path(evaluation, name, number)] = panel.svg
    summary = "\n\n".join(
        _for_terminal(each, metadata.name, Translator(metadata.style.language))
        for each in evaluations
    )
    files = {path: text.encode() for path, text in texts.items()} | models
    return Report(files, summary, metadata.style.language)


def _for_excel(rows: Iterable[Row]) -> str:
    """Without a byte-order mark, Excel garbles labels such as 是."""
    text = as_csv(rows)
    return "\ufeff" * (not text.isascii()) + text


def _for_terminal(evaluation: Evaluation, folder: str, translate: Translator) -> str:
    grids = filter(
        None, [tabulation.summary(evaluation, translate), tabulation.targets(evaluation, translate)]
    )
    tables = [
        tabulate(
            [[cell.text for cell in row] for row in rows],
            [evaluation.plan.name, *header[1:]],
            colalign=["left", *["right"] * (len(header) - 1)],
            disable_numparse=True,
        )
        for header, rows, _ in grids
    ]
    return "\n".join(
        [
            "\n\n".join(tables),
            *divergence(evaluation, translate),
            *for_terminal(evaluation, folder, translate),
        ]
    )
