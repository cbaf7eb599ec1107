"""`python -m benchmarks.breadth`: bp across its options and shapes, so that cliffs show."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from benchmarks import machine
from benchmarks.datasets import Dataset, digits, synthetic, watermelon
from benchmarks.markdown import figure, print_table
from benchmarks.timing import nanoseconds_per_row
from bp import Runs, train
from bp.home import HOME
from bp.nn.network import Network

MIN_SECONDS = 0.05
SEED_COUNTS = 1, 7, 1000
# A thousand larger networks would take seconds for a single epoch.
LARGE_SEED_COUNTS = 1, 7, 32
LARGE_ROWS = 256
# Low enough that no case diverges, which would end its runs early.
ETA = 0.001


class Case(NamedTuple):
    label: str
    data: Dataset
    keys: dict[str, Any]

    def train(self, seeds: int, epochs: int) -> Runs:
        keys = (
            self.keys
            if self.keys.get("variant") == "levenberg_marquardt"
            else self.keys | {"eta": ETA}
        )
        return train(*self.data, seeds=seeds, max_epochs=epochs, goal_mse=0, threads=1, **keys)

    def training_nanoseconds(self, seeds: int) -> float:
        def run(epochs: int) -> int:
            return int(self.train(seeds, epochs).epochs.sum()) * self.data.rows

        return nanoseconds_per_row(run, MIN_SECONDS)

    def prediction_nanoseconds(self, seeds: int) -> float:
        runs = self.train(seeds, epochs=1)

        def run(_epochs: int) -> int:
            runs.predict(self.data.inputs)
            return seeds * self.data.rows

        return nanoseconds_per_row(run, MIN_SECONDS)

    def network(self) -> Network:
        return self.train(seeds=1, epochs=1).network


def small_cases() -> Iterator[Case]:
    melons, odd = watermelon(), synthetic(rows=101, columns=13, classes=3)
    for variant in sorted(file.stem for file in (HOME / "conf" / "variant").glob("*.yaml")):
        if variant != "convolution":
            yield Case(variant, melons, {"variant": variant})
    for activation in "tanh", "relu", "identity", "rbf":
        yield Case(activation, melons, {"activation": activation})
    yield Case("linear output", melons, {"output": "linear"})
    yield Case("cross-entropy", melons, {"loss": "cross_entropy"})
    yield Case("weight decay", melons, {"weight_decay": 1e-4})
    yield Case("deep", melons, {"hidden": [5, 5, 5, 5]})
    yield Case("odd sizes", odd, {"hidden": 11})
    yield Case("odd sizes, softmax", odd, {"hidden": 11, "loss": "cross_entropy"})
    yield Case("odd sizes, batches of 7", odd, {"hidden": 11, "batch_size": 7})


def large_cases() -> Iterator[Case]:
    pixels = digits().head(LARGE_ROWS)
    images = pixels._replace(inputs=pixels.inputs.reshape(-1, 8, 8))
    for variant in "standard_bp", "momentum", "adam", "accumulated_bp":
        yield Case(variant, pixels, {"variant": variant, "hidden": 64})
    yield Case("deep", pixels, {"hidden": [32, 32, 32, 32]})
    yield Case(
        "100 classes", synthetic(LARGE_ROWS, 64, 100), {"hidden": 64, "loss": "cross_entropy"}
    )
    for batch in 1, 32:
        yield Case(f"batch {batch}", synthetic(64, 784, 10), {"hidden": 128, "batch_size": batch})
    for connections in "local", "shared":
        yield Case(connections, images, {"connections": connections, "hidden": []})
    yield Case("shared, pooled", images, {"connections": "shared", "pool": 2, "hidden": []})
    yield Case("shared, adam", images, {"variant": "adam", "connections": "shared", "hidden": []})


def one_per_network(cases: Iterable[Case]) -> Iterable[Case]:
    """How a network was trained makes no difference to predicting with it."""
    firsts: dict[Network, Case] = {}
    for case in cases:
        firsts.setdefault(case.network(), case)
    return firsts.values()


def print_speeds(
    title: str,
    cases: Iterable[Case],
    seed_counts: Sequence[int],
    measure: Callable[[Case, int], float],
) -> None:
    rows = []
    for case in cases:
        network = case.network()
        sizes = "-".join(map(str, network.sizes))
        weights = sum(network.connections)
        row = {
            "Case": case.label,
            "Rows": str(case.data.rows),
            "Network": sizes,
            "Weights": f"{weights:,}",
        }
        for seeds in seed_counts:
            speed = measure(case, seeds)
            row[f"seeds={seeds}"] = f"{figure(speed)} ({speed / weights:.2f})"
        rows.append(row)
    print_table(f"{title}: ns per row per network (and per weight)", rows)


def main() -> None:
    print(machine.description())
    for size, cases, seed_counts in (
        ("small", list(small_cases()), SEED_COUNTS),
        ("larger", list(large_cases()), LARGE_SEED_COUNTS),
    ):
        print_speeds(f"Training {size} networks", cases, seed_counts, Case.training_nanoseconds)
        title = f"Predicting with {size} networks"
        print_speeds(title, one_per_network(cases), seed_counts, Case.prediction_nanoseconds)


if __name__ == "__main__":
    main()
