from bp.storage import machine_code, store
from bp.study.evaluate.evaluation import evaluate
from bp.study.train.preparation import Prepared
from bp.study.train.results import Trained
from bp.workflow.job import running

with running(snakemake) as job:
    machine_code.share_between_jobs()
    prepared = store.load_all(snakemake.input.prepared, Prepared)
    trained = store.load_all(snakemake.input.trained, Trained)
    store.save(job.output, evaluate(job.plan.evaluations[job.output], prepared, trained))
