from bp.engine.warmup import compile_layout
from bp.storage import store
from bp.workflow.job import running

with running(snakemake) as job:
    layout = job.plan.compilations[job.output]
    settings = next(iter(job.plan.trainings.values())).settings
    compile_layout(
        layout, settings, lambda: job.announce(f"compiling the engine across {layout}, once")
    )
    store.save(job.output, layout)
