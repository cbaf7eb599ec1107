"""Gathers every file of a report."""

from collections.abc import Sequence

from tabulate import tabulate

from bp.report import result_rows, tabulation
from bp.report.answers import answers
from bp.report.artifacts import Figures, Report
from bp.report.findings import divergence
from bp.report.page import render
from bp.report.spreadsheets import for_excel, held_out_rows, unlabelled_rows
from bp.report.take_away import for_terminal
from bp.report.wording import Wording
from bp.study.evaluate.estimates import Evaluation
from bp.study.plan.jobs import ReportMetadata


def assemble(
    metadata: ReportMetadata, evaluations: Sequence[Evaluation], figures: Sequence[Figures]
) -> Report:
    several = [each for each in evaluations if len(each.schema.targets) > 1]
    tables = {
        "summary.csv": result_rows.summary_rows(evaluations),
        "runs.csv": result_rows.run_rows(evaluations),
        "curves.csv": result_rows.curve_rows(evaluations),
        "comparisons.csv": result_rows.comparison_rows(evaluations),
        "targets.csv": (row for each in several for row in result_rows.target_rows(each)),
    }
    for evaluation in evaluations:
        tables[f"predictions/{evaluation.plan.name}.csv"] = unlabelled_rows(evaluation)
        if not evaluation.plan.textbook:
            tables[f"held_out/{evaluation.plan.name}.csv"] = held_out_rows(evaluation)
    files = {path: text.encode() for path, rows in tables.items() if (text := for_excel(rows))}
    files["config.yaml"] = metadata.config.encode()
    files["index.html"] = render(metadata, evaluations, figures, dict(files)).encode()
    for evaluation, drawn in zip(evaluations, figures, strict=True):
        for label, path in evaluation.model_paths.items():
            files |= {path: each.model} if (each := evaluation.outcomes[label].example) else {}
        for panel in (panel for panels in drawn.values() for panel in panels):
            files |= {
                f"figures/{panel.file_name}.{kind}": panel.files[kind]
                for kind in metadata.style.formats
            }
    summary = "\n\n".join(_for_terminal(each, metadata) for each in evaluations)
    return Report(files, summary, metadata.style.language)


def _for_terminal(evaluation: Evaluation, metadata: ReportMetadata) -> str:
    """Entries go by their keys here, which is what the next command needs."""
    words = Wording.of(evaluation, metadata.style)
    grids = filter(
        None, [tabulation.summary(evaluation, words), tabulation.targets(evaluation, words)]
    )
    tables = [
        tabulate(
            [[cell.entry.label if cell.entry else cell.text for cell in row] for row in rows],
            [evaluation.plan.name, *header[1:]],
            colalign=["left", *["right"] * (len(header) - 1)],
            disable_numparse=True,
        )
        for header, rows, _ in grids
    ]
    return "\n".join(
        [
            "\n\n".join(tables),
            answers(evaluation, metadata.comparisons, words)[0].text,
            *divergence(evaluation, words),
            *for_terminal(evaluation, metadata.name, words),
        ]
    )
