from bp.flow.conclusion import publish_and_conclude
from bp.flow.job import running
from bp.report.products import Report
from bp.study import store

with running(snakemake) as job:
    publish_and_conclude(job, snakemake.params.name, store.load(snakemake.input.report, Report))
