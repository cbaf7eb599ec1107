"""Lookups in the plan, which names every job by the path of its result."""

import math


wildcard_constraints:
    job="[^/]+",


def result(kind, job="{job}"):
    return f"results/{kind}/{job}.zip"


def log_of(kind):
    return f"results/logs/{kind}/{{job}}.log"


def table_to_prepare(wildcards):
    return PLAN.preparations[result("prepare", wildcards.job)].table


def data_to_train_on(wildcards):
    return PLAN.trainings[result("train", wildcards.job)].prepared


TOTAL_WORK = sum(job.work for job in PLAN.trainings.values())


def threads_to_train_with(wildcards):
    """One, unless the job is so large a share of the study that other cores would wait for it."""
    share = PLAN.trainings[result("train", wildcards.job)].work / TOTAL_WORK
    return math.ceil(2 * share * workflow.cores)


def data_to_evaluate(wildcards):
    entries = PLAN.evaluations[result("evaluate", wildcards.job)].entries
    return sorted({entry.prepared for entry in entries})


def runs_to_evaluate(wildcards):
    entries = PLAN.evaluations[result("evaluate", wildcards.job)].entries
    return sorted({path for entry in entries for path in entry.trained})


def evaluation_to_plot(wildcards):
    return PLAN.plots[result("plot", wildcards.job)]
