rule train:
    """Train one variant on one data set, for a block of seeds and on every split."""
    input:
        prepared=data_to_train_on,
    output:
        result("train"),
    log:
        log_of("train"),
    threads: threads_to_train_with
    script:
        "../scripts/train.py"
