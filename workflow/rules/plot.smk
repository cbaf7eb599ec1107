rule plot:
    """Draw one data set's figures."""
    input:
        evaluation=evaluation_to_plot,
    output:
        result("plot"),
    log:
        log_of("plot"),
    priority: 1
    script:
        "../scripts/plot.py"
