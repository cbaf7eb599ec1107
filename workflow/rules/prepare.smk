rule prepare:
    """Split a table, and fit imputing, encoding and scaling on each split's training rows."""
    input:
        table=table_to_prepare,
    output:
        result("prepare"),
    log:
        log_of("prepare"),
    script:
        "../scripts/prepare.py"
