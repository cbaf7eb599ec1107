from bp.data.table import Table
from bp.storage import store
from bp.study.train.preparation import prepare
from bp.workflow.job import running

with running(snakemake) as job:
    wanted = job.plan.preparations[job.output]
    table = store.load(snakemake.input.table, Table)
    store.save(job.output, prepare(table, wanted.source, wanted.seed))
