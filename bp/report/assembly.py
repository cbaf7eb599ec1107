"""Gathers every file of a report."""

from collections.abc import Sequence

from tabulate import tabulate

from bp.report import tabulation
from bp.report.artifacts import Figures, Report
from bp.report.findings import divergence
from bp.report.messages import Translator
from bp.report.page import figure_path, render
from bp.report.spreadsheets import as_csv, run_rows, summary_rows, target_rows, unlabelled_rows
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
            text = as_csv(unlabelled_rows(evaluation))
            # Without the mark, Excel garbles labels such as 是.
            texts[f"predictions/{evaluation.plan.name}.csv"] = (
                "\ufeff" * (not text.isascii()) + text
            )
    texts["index.html"] = render(metadata, evaluations, figures, dict(texts))
    models: dict[str, bytes] = {}
    for evaluation, drawn in zip(evaluations, figures, strict=True):
        models |= _models(evaluation)
        for name, panels in drawn.items():
            for number, panel in enumerate(panels, 1):
                texts[figure_path(evaluation, name, number)] = panel.svg
    summary = "\n\n".join(
        _for_terminal(each, Translator(metadata.style.language)) for each in evaluations
    )
    files = {path: text.encode() for path, text in texts.items()} | models
    return Report(files, summary, metadata.style.language)


def _models(evaluation: Evaluation) -> dict[str, bytes]:
    """A variant's model has its plain name. Later points of a sweep add their number."""
    files, counts = {}, dict[str, int]()
    for outcome in evaluation.outcomes.values():
        variant = outcome.entry.variant
        counts[variant] = counts.get(variant, 0) + 1
        suffix = f".{counts[variant]}" if counts[variant] > 1 else ""
        if outcome.example:
            files[f"models/{evaluation.plan.name}/{variant}{suffix}.npz"] = outcome.example.model
    return files


def _for_terminal(evaluation: Evaluation, translate: Translator) -> str:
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
    return "\n".join(["\n\n".join(tables), *divergence(evaluation, translate)])
