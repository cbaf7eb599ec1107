"""The whole default study, as users wait for it: python -m benchmarks.study"""

import shutil
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

from sklearn.neural_network import MLPClassifier

from benchmarks import datasets, machine
from benchmarks.markdown import figure, print_table
from benchmarks.timing import REPEATS, best_seconds, seconds
from bp.home import HOME

UNIT_EPOCHS = 5000
TRAIN_XOR = "import bp; bp.train([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])"


def unit_seconds() -> float:
    """scikit-learn training one 8-5-1 watermelon network, row by row."""
    melons = datasets.watermelon()
    peer = MLPClassifier((5,), "logistic", solver="sgd", batch_size=1, learning_rate_init=0.1)
    peer.set_params(momentum=0, shuffle=False, max_iter=UNIT_EPOCHS, n_iter_no_change=UNIT_EPOCHS)
    with warnings.catch_warnings(action="ignore"):
        return best_seconds(lambda: peer.fit(melons.inputs, melons.labels))


def study_seconds(folder: Path, *overrides: str, cores: int = 2, afresh: bool = False) -> float:
    if afresh:
        shutil.rmtree(folder / "results", ignore_errors=True)
    command = [sys.executable, "-m", "snakemake", "--snakefile", str(HOME / "Snakefile")]
    command += ["--cores", str(cores), *overrides]
    return seconds(lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True))


def process_seconds(*arguments: str) -> float:
    command = [sys.executable, *arguments]
    return best_seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def main() -> None:
    print(machine.description())
    unit = unit_seconds()
    one_job = "dataset=[digits]", "variant=[accumulated_bp]", "seeds=10"
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        timings = {
            "The very first run": study_seconds(folder),
            "From an empty results folder": min(
                study_seconds(folder, afresh=True) for _ in range(REPEATS)
            ),
            "Nothing to do": study_seconds(folder),
            "One variant's setting changed": study_seconds(folder, "variants.momentum.alpha=0.5"),
            "From empty, on one core": study_seconds(folder, cores=1, afresh=True),
            "One large job, on two cores": study_seconds(folder, *one_job, afresh=True),
            "One large job, on one core": study_seconds(folder, *one_job, cores=1, afresh=True),
        }
    rows = [
        {"Run": name, "Seconds": figure(taken), "Units": figure(taken / unit)}
        for name, taken in timings.items()
    ]
    print_table(f"The whole study; a unit is {figure(unit)} s", rows)
    starts = {
        "import sklearn.neural_network": process_seconds("-c", "import sklearn.neural_network"),
        "bp.train on XOR": process_seconds("-c", TRAIN_XOR),
        "bp trace": process_seconds("-m", "bp", "trace"),
    }
    rows = [{"Command": name, "Seconds": figure(taken)} for name, taken in starts.items()]
    print_table("From a fresh process", rows)


if __name__ == "__main__":
    main()
