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
    """Put the report in reports/ and print its summary. The marker goes, so this always runs."""
    localrule: True
    input:
        report=PLAN.report,
    output:
        temp(touch(PUBLISHED)),
    log:
        "results/logs/publish.log",
    params:
        name=PLAN.about.name,
    script:
        "../scripts/publish.py"
