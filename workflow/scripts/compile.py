from bp.engine.warmup import compile_layout
from bp.flow.job import running
from bp.study import store

with running(snakemake) as job:
    layout = job.plan.compilations[job.output]
    settings = next(iter(job.plan.trainings.values())).settings
    compile_layout(layout, settings, lambda: job.say(f"compiling the engine across {layout}, once"))
    store.save(job.output, layout)
