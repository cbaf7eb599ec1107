"""`python -m benchmarks.growth`: how bp's time and memory grow with the work, and with threads."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context

from benchmarks import machine
from benchmarks.datasets import Dataset, synthetic
from benchmarks.markdown import figure, print_table
from benchmarks.timing import best_seconds
from bp import train

FACTOR = 10
MEGABYTE = 1e6
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


@dataclass(frozen=True)
class Job:
    rows: int
    columns: int
    hidden: int
    seeds: int
    epochs: int

    def __str__(self) -> str:
        counts = f"rows={self.rows:,}, seeds={self.seeds:,}, epochs={self.epochs:,}"
        return f"{self.columns}-{self.hidden}-1, {counts}"

    def data(self) -> Dataset:
        return synthetic(self.rows, self.columns, classes=2)

    def train(self, data: Dataset, threads: int = 1) -> None:
        train(
            *data,
            hidden=self.hidden,
            seeds=self.seeds,
            max_epochs=self.epochs,
            goal_mse=0,
            threads=threads,
        )

    def seconds(self, threads: int = 1) -> float:
        return best_seconds(partial(self.train, self.data(), threads))

    def peak_bytes(self) -> int:
        """The most memory that a process doing only this job holds, Python and LLVM included."""
        # A process forked or spawned from this one would inherit its peak.
        with ProcessPoolExecutor(1, get_context("forkserver")) as fresh:
            return fresh.submit(self._peak_bytes_here).result()

    def _peak_bytes_here(self) -> int:
        self.train(self.data())
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * MAXRSS_BYTES


MANY_SMALL = Job(rows=100, columns=8, hidden=5, seeds=64, epochs=1000)
ONE_WIDE = Job(rows=10_000, columns=50, hidden=64, seeds=1, epochs=10)
MILLION_ROWS = replace(ONE_WIDE, rows=1_000_000, epochs=1)


def print_time_growth() -> None:
    rows = []
    for job in MANY_SMALL, ONE_WIDE:
        base = job.seconds()
        row = {"Job": str(job), "Seconds": figure(base)}
        for count in "rows", "seeds", "epochs":
            larger = replace(job, **{count: FACTOR * getattr(job, count)})
            row[f"{FACTOR}× the {count}"] = f"{larger.seconds() / base:.1f}×"
        rows.append(row)
    print_table("Time against the amount of work", rows)


def print_memory_against_epochs() -> None:
    jobs = (replace(MANY_SMALL, epochs=MANY_SMALL.epochs * FACTOR**power) for power in range(3))
    rows = [{"Job": str(job), "Peak MB": f"{job.peak_bytes() / MEGABYTE:.1f}"} for job in jobs]
    print_table("Memory against epochs", rows)


def print_memory_against_data() -> None:
    array, peak = MILLION_ROWS.data().inputs.nbytes, MILLION_ROWS.peak_bytes()
    row = {
        "Job": str(MILLION_ROWS),
        "Array MB": figure(array / MEGABYTE),
        "Peak MB": figure(peak / MEGABYTE),
        "Ratio": f"{peak / array:.2f}×",
    }
    print_table("Memory against the array's size", [row])


def print_thread_gain() -> None:
    rows = []
    for job in (
        replace(MANY_SMALL, seeds=1000),
        replace(MANY_SMALL, seeds=100, epochs=5000),
        replace(ONE_WIDE, seeds=8),
        replace(ONE_WIDE, epochs=80),
    ):
        one, two = job.seconds(threads=1), job.seconds(threads=2)
        rows.append(
            {"Job": str(job), "One": figure(one), "Two": figure(two), "Gain": f"{one / two:.2f}×"}
        )
    print_table("Seconds on one thread and on two", rows)


def main() -> None:
    print(machine.description())
    print_time_growth()
    print_thread_gain()
    print_memory_against_epochs()
    print_memory_against_data()


if __name__ == "__main__":
    main()
