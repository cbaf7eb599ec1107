from bp.report.figures import draw
from bp.storage import store
from bp.study.evaluate.estimates import Evaluation
from bp.workflow.job import running

with running(snakemake) as job:
    evaluation = store.load(snakemake.input.evaluation, Evaluation)
    store.save(job.output, draw(evaluation, job.plan.metadata.style))
