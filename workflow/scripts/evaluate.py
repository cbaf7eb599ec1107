from bp.flow.job import running
from bp.study import store
from bp.study.evaluation import evaluate
from bp.study.preparation import Prepared
from bp.study.records import Trained

with running(snakemake) as job:
    prepared = store.load_all(snakemake.input.prepared, Prepared)
    trained = store.load_all(snakemake.input.trained, Trained)
    store.save(job.output, evaluate(job.plan.evaluations[job.output], prepared, trained))
