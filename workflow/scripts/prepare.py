from bp.data.table import Table
from bp.flow.job import running
from bp.study import store
from bp.study.preparation import prepare

with running(snakemake) as job:
    wanted = job.plan.preparations[job.output]
    table = store.load(snakemake.input.table, Table)
    store.save(job.output, prepare(table, wanted.source, wanted.seed))
