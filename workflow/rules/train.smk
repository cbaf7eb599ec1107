rule compile:
    """Fill Numba's cache once, so that training jobs do not each compile the engine."""
    output:
        result("compile"),
    log:
        log_of("compile"),
    priority: 1
    script:
        "../scripts/compile.py"


rule train:
    """Train one variant on one data set, for a block of seeds and on every split."""
    input:
        prepared=data_to_train_on,
        compiled=list(PLAN.compilations),
    output:
        result("train"),
    log:
        log_of("train"),
    threads: threads_to_train_with
    script:
        "../scripts/train.py"
