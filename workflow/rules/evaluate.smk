rule evaluate:
    """Compare the variants on one data set, and pick the runs to show and save."""
    input:
        prepared=data_to_evaluate,
        trained=runs_to_evaluate,
    output:
        result("evaluate"),
    log:
        log_of("evaluate"),
    priority: 1
    script:
        "../scripts/evaluate.py"
