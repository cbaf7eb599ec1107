from bp.flow.job import running
from bp.flow.publishing import publish
from bp.report.products import Report
from bp.study import store

with running(snakemake) as job:
    report = store.load(snakemake.input.report, Report)
    page = publish(snakemake.params.name, report.files)
    job.conclude(f"\n{report.summary}\n\nReport: {page.resolve()}")
