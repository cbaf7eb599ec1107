from bp.report.artifacts import Figures
from bp.report.assembly import assemble
from bp.storage import store
from bp.study.evaluate.estimates import Evaluation
from bp.workflow.job import running

with running(snakemake) as job:
    evaluations = [store.load(path, Evaluation) for path in snakemake.input.evaluations]
    figures = [store.load(path, Figures) for path in snakemake.input.figures]
    store.save(job.output, assemble(job.plan.metadata, evaluations, figures))
