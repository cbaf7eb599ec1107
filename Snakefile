"""bp-lab: prepare -> train -> evaluate -> plot -> report.

Arguments with `=` are Hydra overrides:  snakemake --cores 2 eta=0.5 "hidden=[8]"
"""

import sys

from snakemake.utils import min_version

min_version("9.27")

# A checkout runs its own bp, whichever one is installed.
sys.path.insert(0, workflow.basedir)

from bp.workflow.launch import PLAN_VARIABLE
from bp.workflow.launch import conclude
from bp.workflow.launch import launch
from bp.workflow.launch import stop_on_signals

PLAN, OVERRIDES = launch(workflow)


envvars:
    PLAN_VARIABLE,


# Snakemake's scheduler has just set a handler that waits for running jobs.
onstart:
    stop_on_signals(workflow)


onsuccess:
    conclude(PLAN)


include: "workflow/rules/common.smk"
include: "workflow/rules/prepare.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/evaluate.smk"
include: "workflow/rules/plot.smk"
include: "workflow/rules/report.smk"


# Snakemake takes each override for a target, so each gets a rule of that name.
for target in ["all", *OVERRIDES]:

    rule:
        name:
            target
        localrule: True
        input:
            PLAN.published,
