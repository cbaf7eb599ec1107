from bp.storage import machine_code, store
from bp.study.train.fitting import train
from bp.study.train.preparation import Prepared
from bp.workflow.job import running

with running(snakemake) as job:
    machine_code.share_between_jobs()
    wanted = job.plan.trainings[job.output]
    prepared = store.load(snakemake.input.prepared, Prepared)
    trained = train(prepared, wanted, snakemake.threads, job.progress(wanted.title))
    store.save(job.output, trained)
    job.announce(f"trained {wanted.title}: {trained.networks.tally()}")
