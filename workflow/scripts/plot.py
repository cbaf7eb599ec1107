from bp.flow.job import running
from bp.report.figures import draw
from bp.study import store
from bp.study.estimates import Evaluation

with running(snakemake) as job:
    evaluation = store.load(snakemake.input.evaluation, Evaluation)
    store.save(job.output, draw(evaluation, job.plan.about.look))
