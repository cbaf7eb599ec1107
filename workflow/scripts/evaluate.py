from bp.flow.job import running
from bp.study import store
from bp.study.evaluation import evaluate
from bp.study.preparation import Prepared
from bp.study.records import Trained

with running(snakemake) as job:
    prepared = {path: store.load(path, Prepared) for path in snakemake.input.prepared}
    trained = {path: store.load(path, Trained) for path in snakemake.input.trained}
    store.save(job.output, evaluate(job.plan.evaluations[job.output], prepared, trained))
