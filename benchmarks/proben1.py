"""Prechelt's Proben1, table 3: python -m benchmarks.proben1 cancer1.dt diabetes1.dt

The files come with Proben1. Each has seven header lines, and then rows of inputs and targets.
"""

import sys
from pathlib import Path

import numpy as np

import bp
from benchmarks.markdown import print_table

HEADER_LINES = 7


def errors(path: Path) -> list[float]:
    """100 × MSE on the training, validation and test rows, as the mean of ten runs."""
    lines = path.read_text().splitlines()
    header = {key: int(n) for key, n in (line.split("=") for line in lines[:HEADER_LINES])}
    ends = np.cumsum([header["training_examples"], header["validation_examples"]])
    inputs = header["bool_in"] + header["real_in"]
    parts = [
        (x[:, :inputs], x[:, inputs:]) for x in np.split(np.loadtxt(lines[HEADER_LINES:]), ends)
    ]
    runs = bp.train(
        *parts[0],
        "rprop",
        validation=parts[1],
        hidden=(),
        output="linear",
        eta=0.01,
        init=0.01,
        seeds=10,
        goal_mse=0,
        early_stopping=True,
    )
    return [100 * float(np.mean((runs.predict(X) - Y) ** 2)) for X, Y in parts]


if __name__ == "__main__":
    rows = [
        {"Set": path.stem, "bp-lab": " / ".join(f"{error:.2f}" for error in errors(path))}
        for path in map(Path, sys.argv[1:])
    ]
    print_table("100 × MSE on training / validation / test rows", rows)
