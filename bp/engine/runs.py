"""What training returns."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bp.arrays import Floats, Indices
from bp.engine.prediction import predict
from bp.nn.ensemble import side_by_side
from bp.nn.network import Network

STATUSES = ("running", "solved", "max_epochs", "early_stopped", "stalled", "diverged")
RUNNING, SOLVED, MAX_EPOCHS, EARLY_STOPPED, STALLED, DIVERGED = range(len(STATUSES))
CURVE_POINTS = 100


def log_spaced_epochs(max_epochs: int) -> Indices:
    """Epochs evenly spaced on a log scale, so that curves take the same room at any budget."""
    epochs = {round(max_epochs ** (step / (CURVE_POINTS - 1))) for step in range(CURVE_POINTS)}
    return np.array(sorted(epochs), np.int64)


@dataclass(frozen=True, repr=False)
class Runs:
    """Trained networks. Every array but `curve_epochs` has a first axis over the runs.

    A diverged run has NaN for its parameters and errors. A curve holds its last value once a run
    has stopped.
    """

    network: Network
    parameters: Floats
    status: NDArray[np.str_]
    epochs: Indices
    updates: Indices
    #: The arithmetic spent, as bp/engine/cost.py counts it.
    operations: Floats
    #: The epoch that the parameters are from: earlier than `epochs` after early stopping.
    kept_epoch: Indices
    #: The starting η, or NaN for a rule that has none.
    eta: Floats
    weight_decay: Floats
    train_mse: Floats
    validation_mse: Floats
    curve_epochs: Indices
    loss_curve: Floats
    mse_curve: Floats
    validation_curve: Floats
    eta_curve: Floats

    def __len__(self) -> int:
        return len(self.status)

    def __repr__(self) -> str:
        shape = "-".join(map(str, self.network.sizes))
        return f"Runs({len(self)} networks of {shape}, {self.solved.sum()} solved)"

    @property
    def solved(self) -> NDArray[np.bool_]:
        return np.asarray(self.status == "solved")

    @property
    def weights(self) -> list[Floats]:
        """For each layer that has weights, runs × inputs × units, with 0 for no connection."""
        return [matrix[:, 1:] for matrix in self.network.full_matrices(self.parameters)]

    @property
    def thresholds(self) -> list[Floats]:
        """For each layer, runs × units."""
        return [matrix[:, 0] for matrix in self.network.full_matrices(self.parameters)]

    @property
    def filters(self) -> list[Floats]:
        """For each layer of shared weights, runs × height × width × channels × filters."""
        pairs = zip(self.network.windows, self.network.split(self.parameters), strict=False)
        return [
            own.w.reshape(len(self), windows.side, windows.side, -1, windows.filters)
            for windows, own in pairs
            if windows.kind == "shared"
        ]

    def predict(self, inputs: ArrayLike) -> Floats:
        """Every network's outputs: runs × rows × outputs."""
        return predict(self.network, self.parameters, inputs)

    def as_ensembles(self, ensemble: Network, count: int) -> "Runs":
        """Every `count` runs as one, with their mean errors, longest training and worst status."""
        if count == 1:
            return self
        merged: dict[str, Any] = {}
        for name, values in vars(self).items():
            if name not in ("network", "parameters", "status", "curve_epochs"):
                members = values.reshape(-1, count, *values.shape[1:])
                merged[name] = (
                    members.mean(axis=1)
                    if "mse" in name or "curve" in name
                    else members.max(axis=1)
                )
        merged["operations"] = self.operations.reshape(-1, count).sum(axis=1)
        statuses = np.array(
            [max(own, key=STATUSES.index) for own in self.status.reshape(-1, count)]
        )
        parameters = side_by_side(ensemble, count, self.parameters)
        parameters[statuses == "diverged"] = np.nan
        return replace(self, network=ensemble, parameters=parameters, status=statuses, **merged)
