"""Times every contender on the chosen workloads, and prints the tables."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import NamedTuple

import numpy as np

from benchmarks import machine
from benchmarks.compare import agreement
from benchmarks.compare.contender import Contender, Peer
from benchmarks.compare.contenders import bp_classifier, bp_train
from benchmarks.compare.workloads import GOAL_MSE, Workload, workloads
from benchmarks.markdown import figure, print_table
from benchmarks.timing import best_seconds, nanoseconds_per_row, seconds

PEER_MODULES = {"scikit-learn": "sklearn", "PyTorch": "torch", "FANN": "fann", "JAX": "jax"}
PRODUCT = bp_train.CONTENDER, bp_classifier.CONTENDER
MIN_SECONDS = 0.3
DGEMM_SIZE = 1500
STOP_TESTS = (
    "The peers' stop tests use the error met during an epoch, which costs no further pass. "
    "bp's is stricter: it tests the weights at the epoch's end."
)


class Timing(NamedTuple):
    nanoseconds: float
    compile_seconds: float


Timings = dict[Contender, Timing]


def main() -> None:
    fixed = _chosen(workloads())
    peers = _installed_peers()
    contenders = [*peers, *PRODUCT]
    print(machine.description(f"{peer.name} {peer.version}" for peer in peers))

    timings = _time_all(contenders, fixed)
    # After the timing, which must meet bp uncompiled, but before any figure is shown.
    _print_agreement(peers, fixed)
    _print_speeds("Fixed epochs, rows in order", contenders, fixed, timings)
    _print_flops(fixed, timings)

    as_used = {label: workload.as_users_run_it() for label, workload in fixed.items()}
    title = f"Shuffled, stopping at MSE {GOAL_MSE}"
    _print_speeds(title, contenders, as_used, _time_all(contenders, as_used))
    _print_compile_times(timings)

    print(f"\n### The peers\n\n{STOP_TESTS}\n")
    for peer in peers:
        print(f"- **{peer.name}.** {peer.method}")


def _chosen(known: Mapping[str, Workload]) -> dict[str, Workload]:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.compare")
    parser.add_argument("letters", nargs="*", type=str.upper, help="workloads; all by default")
    letters = parser.parse_args().letters or known
    if unknown := [letter for letter in letters if letter not in known]:
        parser.error(f"no workload {unknown[0]}; choose from {', '.join(known)}")
    return {f"{letter}. {known[letter].title}": known[letter] for letter in letters}


def _installed_peers() -> list[Peer]:
    peers = []
    for name, module in PEER_MODULES.items():
        try:
            peers.append(import_module(f"benchmarks.compare.contenders.{module}").CONTENDER)
        except ModuleNotFoundError as error:
            if error.name != module:
                raise
            print(f"{name} is not installed, and is skipped.\n")
    return peers


def _time_all(
    contenders: Sequence[Contender], chosen: Mapping[str, Workload]
) -> dict[str, Timings]:
    timings = {}
    for label, workload in chosen.items():
        print(f"timing {label}", file=sys.stderr)
        able = (contender for contender in contenders if contender.supports(workload))
        timings[label] = {contender: _time(contender, workload) for contender in able}
    return timings


def _time(contender: Contender, workload: Workload) -> Timing:
    train = contender.prepare(workload)
    first, second = (seconds(lambda: train(1)) for _ in range(2))
    speed = nanoseconds_per_row(
        lambda epochs: train(epochs).epochs * workload.data.rows, MIN_SECONDS
    )
    return Timing(speed, compile_seconds=max(first - second, 0))


def _print_speeds(
    title: str,
    contenders: Sequence[Contender],
    chosen: Mapping[str, Workload],
    timings: Mapping[str, Timings],
) -> None:
    rows = []
    for label in chosen:
        speeds = {contender: timing.nanoseconds for contender, timing in timings[label].items()}
        row = {"Workload": label}
        row |= {each.name: figure(speeds[each]) if each in speeds else "" for each in contenders}
        if peer_speeds := [speed for each, speed in speeds.items() if isinstance(each, Peer)]:
            leads = [min(peer_speeds) / speeds[each] for each in PRODUCT if each in speeds]
            row["Against the fastest peer"] = " / ".join(f"{lead:.2f}×" for lead in leads)
        rows.append(row)
    print_table(f"{title}: ns per row per network", rows)


def _print_flops(chosen: Mapping[str, Workload], timings: Mapping[str, Timings]) -> None:
    matrix = np.random.default_rng(0).random((DGEMM_SIZE, DGEMM_SIZE))
    dgemm = 2 * DGEMM_SIZE**3 / best_seconds(lambda: matrix @ matrix) / 1e9
    rates = {
        label: workload.flops_per_row() / timings[label][bp_train.CONTENDER].nanoseconds
        for label, workload in chosen.items()
    }
    rows = [
        {"Workload": label, "GFLOP/s": figure(rate), "Share of dgemm": f"{rate / dgemm:.0%}"}
        for label, rate in rates.items()
    ]
    print_table(f"bp.train against this core's dgemm, which does {dgemm:.1f} GFLOP/s", rows)


def _print_agreement(peers: Sequence[Peer], chosen: Mapping[str, Workload]) -> None:
    def cell(peer: Peer, workload: Workload) -> str:
        if not peer.supports(workload):
            return ""
        return f"{agreement.checked_difference(peer, workload):.0e}"

    rows = [
        {"Workload": label} | {peer.name: cell(peer, workload) for peer in peers}
        for label, workload in chosen.items()
    ]
    trial = f"{agreement.EPOCHS} epochs on up to {agreement.ROWS} rows"
    print_table(f"Largest difference from bp's weights, after {trial} from the same start", rows)


def _print_compile_times(timings: Mapping[str, Timings]) -> None:
    rows = [
        {"Workload": label}
        | {each.name: f"{timed[each].compile_seconds:.1f}" for each in timed if each.compiles}
        for label, timed in timings.items()
    ]
    print_table("Seconds spent compiling, in this order from an empty cache", rows)
