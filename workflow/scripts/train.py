from bp.flow.job import running
from bp.study import store
from bp.study.preparation import Prepared
from bp.study.training import train

with running(snakemake) as job:
    wanted = job.plan.trainings[job.output]
    prepared = store.load(snakemake.input.prepared, Prepared)
    trained = train(prepared, wanted, snakemake.threads, job.progress(wanted.title))
    store.save(job.output, trained)
    job.say(f"trained {wanted.title}: {trained.networks.tally()}")
