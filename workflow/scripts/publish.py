from bp.report.artifacts import Report
from bp.storage import store
from bp.workflow.conclusion import publish_and_conclude
from bp.workflow.job import running

with running(snakemake) as job:
    publish_and_conclude(job, snakemake.params.name, store.load(snakemake.input.report, Report))
