"""The product, through `bp.train`."""

from typing import Any

from benchmarks.compare.contender import Contender, Trained, Trainer
from benchmarks.compare.workloads import Layer, Workload
from bp import train


def training_keys(workload: Workload) -> dict[str, Any]:
    """The keys that `bp.train` and the estimators share."""
    keys: dict[str, Any] = {
        "variant": "accumulated_bp" if workload.accumulated else "standard_bp",
        "hidden": workload.hidden,
        "loss": "squared",
        "eta": workload.eta,
        "batch_size": workload.batch,
        "shuffle": workload.shuffle,
        "goal_mse": workload.goal_mse,
    }
    if workload.same_start:
        layers = workload.starting_layers()
        keys["weights"] = [layer.weights[0] for layer in layers]
        keys["thresholds"] = [-layer.biases[0] for layer in layers]
    return keys


def prepare(workload: Workload, **rule: Any) -> Trainer:
    keys = training_keys(workload) | rule

    def trainer(epochs: int) -> Trained:
        runs = train(*workload.data, seeds=workload.seeds, max_epochs=epochs, threads=1, **keys)
        layers = zip(runs.weights, runs.thresholds, strict=True)
        return Trained(
            int(runs.epochs.sum()), [Layer(weights, -thresholds) for weights, thresholds in layers]
        )

    return trainer


CONTENDER = Contender("bp.train", prepare, compiles=True)
