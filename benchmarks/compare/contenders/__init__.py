"""One module for each way to train a workload. Each defines `CONTENDER`."""
