rule report:
    """Assemble the page, the tables, the figures and the models."""
    input:
        evaluations=list(PLAN.plots.values()),
        figures=list(PLAN.plots),
    output:
        result("report"),
    log:
        log_of("report"),
    script:
        "../scripts/report.py"


rule publish:
    """Put the report in reports/ and print its summary. Each launch clears its marker."""
    localrule: True
    input:
        report=PLAN.report,
    output:
        PLAN.published,
    log:
        "results/logs/publish.log",
    params:
        name=lambda wildcards: PLAN.metadata.name,
    script:
        "../scripts/publish.py"
