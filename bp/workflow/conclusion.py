"""The last job of a run: publishes the report, and says in the terminal what came of the study."""

from pathlib import Path

from bp.report.artifacts import Report
from bp.report.messages import Translator
from bp.workflow.job import Job
from bp.workflow.provenance import own_tables
from bp.workflow.publishing import publish


def publish_and_conclude(job: Job, name: str, report: Report) -> None:
    """The job's output is empty, or else holds the reason why the run should count as failed."""
    translate, (page, displaced, archive) = Translator(report.language), publish(name, report.files)
    paragraphs = [report.summary]
    if displaced:
        paragraphs.append(
            translate("terminal.kept", models=translate.listed(displaced), folder=archive)
        )
    job.conclude("\n" + "\n\n".join([*paragraphs, f"Report: {page.resolve()}"]))
    has_model = any(path.startswith("models/") for path in report.files)
    failed = own_tables(report.files["config.yaml"]) and not has_model
    reason = "every run diverged, so no model was saved; try a lower eta" if failed else ""
    Path(job.output).write_text(reason, "utf-8")
