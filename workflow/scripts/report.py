from bp.flow.job import running
from bp.report.assembly import assemble
from bp.report.products import Figures
from bp.study import store
from bp.study.estimates import Evaluation

with running(snakemake) as job:
    evaluations = [store.load(path, Evaluation) for path in snakemake.input.evaluations]
    figures = [store.load(path, Figures) for path in snakemake.input.figures]
    store.save(job.output, assemble(job.plan.about, evaluations, figures))
