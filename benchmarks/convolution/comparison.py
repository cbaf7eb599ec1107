"""Checks that the peers reach bp's weights, times each in its faster form, and prints the table."""

import numpy as np

from benchmarks import machine
from benchmarks.convolution import in_jax, in_torch
from benchmarks.convolution.task import ROWS, Task, Trainer, with_bp
from benchmarks.markdown import figure, print_table
from benchmarks.timing import nanoseconds_per_row

TASKS = {
    "28 × 28, 8 and 16 filters of 5 × 5, pool 2": Task(28, 5, (8, 16), 2),
    "28 × 28, 32 filters of 3 × 3, pool 2": Task(28, 3, (32,), 2),
    "12 × 12, 16 filters of 5 × 5, pool 4": Task(12, 5, (16,), 4),
}
PEERS = {"PyTorch": in_torch, "JAX": in_jax}
TOLERANCES = {"float64": 1e-11, "float32": 1e-2}
MIN_SECONDS = 1.0


def main() -> None:
    print(machine.description(f"{name} {peer.VERSION}" for name, peer in PEERS.items()))
    rows = []
    for title, task in TASKS.items():
        ours, start = with_bp(task), with_bp(task, eta=1e-300)(1)
        times, expected = {}, ours(1)
        for dtype, tolerance in TOLERANCES.items():
            for name, peer in PEERS.items():
                trainers = [peer.prepare(task, start, dtype, form) for form in peer.FORMS]
                for trainer in trainers:
                    for theirs, own in zip(trainer(1), expected, strict=True):
                        np.testing.assert_allclose(theirs, own, rtol=0, atol=tolerance)
                times[f"{name}, {dtype}"] = min(map(_microseconds, trainers))
        row = {"Network": title} | {name: figure(time) for name, time in times.items()}
        row["bp.train"] = figure(own_time := _microseconds(ours))
        for dtype in TOLERANCES:
            fastest = min(times[f"{name}, {dtype}"] for name in PEERS)
            row[f"Against {dtype}"] = f"{fastest / own_time:.1f}×"
        rows.append(row)
    print_table("Microseconds per image", rows)


def _microseconds(trainer: Trainer) -> float:
    def run(epochs: int) -> int:
        trainer(epochs)
        return epochs * ROWS

    return nanoseconds_per_row(run, MIN_SECONDS) / 1000
