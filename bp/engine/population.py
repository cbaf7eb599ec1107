"""Many runs in the middle of training: their rows, numbers, weights and curves."""

from collections.abc import Sequence

import numpy as np

from bp.arrays import Floats, Indices
from bp.engine.examples import Examples, Group
from bp.engine.initialisation import starting_parameters
from bp.engine.runs import DIVERGED, EARLY_STOPPED, RUNNING, STATUSES, Runs
from bp.engine.settings import Settings
from bp.engine.state import LOGGED, NUMBERS
from bp.nn.layers import Parameters
from bp.nn.network import Network

# A run has diverged once its MSE is this many times the largest squared target.
RUNAWAY = 1e12


class Population:
    """Every run in `groups`. Each array that is about runs has a first axis over them."""

    def __init__(
        self,
        network: Network,
        settings: Settings,
        examples: Examples,
        groups: Sequence[Group],
        log_epochs: Indices,
    ) -> None:
        self.network, self.settings, self.log_epochs = network, settings, log_epochs
        self.inputs, self.targets = map(np.ascontiguousarray, (examples.inputs, examples.targets))
        self.row_weights = examples.weights
        #: The epoch that the runs still going have reached.
        self.done = 0
        counts = [len(group.runs) for group in groups]
        self.first, self.rows, self.validation_rows = np.repeat(
            [(group.first, group.rows, group.validation_rows) for group in groups], counts, axis=0
        ).T
        batch = self.rows if settings.batch_size == "full" else settings.batch_size
        self.updates_per_epoch = -(-self.rows // batch)
        self.run_numbers = np.concatenate([group.runs for group in groups])
        self.curves = np.zeros((sum(counts), len(log_epochs), len(LOGGED)))

        self.numbers = np.zeros((sum(counts), len(NUMBERS)))
        named = self.named = dict(zip(NUMBERS, self.numbers.T, strict=True))
        values = self.rows * network.sizes[-1]
        largest = max(1.0, float(self.targets.max()), -float(self.targets.min()))
        named["eta"][:] = named["rate"][:] = np.repeat([group.eta for group in groups], counts)
        named["decay"][:] = np.repeat([group.weight_decay for group in groups], counts)
        named["hint_weight"][:] = settings.hint_weight
        named["max_epochs"][:] = settings.max_epochs
        named["goal"][:] = settings.goal_mse * values
        if network.output == "step" and settings.goal_mse:
            named["goal"][:] = 0.5  # a perceptron's squared error counts its mistakes
        named["runaway"][:] = RUNAWAY * largest * largest * values
        named["patience"][:] = (
            settings.patience * settings.early_stopping * (self.validation_rows > 0)
        )

        starts = {runs: starting_parameters(network, settings, runs) for runs, *_ in groups}
        weights = network.split(np.concatenate([starts[group.runs] for group in groups]))
        #: By name, such as "weights" or "kept": each layer's weights and then its thresholds.
        self.arrays = {"weights": [array for pair in weights for array in pair]}

    def running(self) -> list[Indices]:
        """The runs that go on, in sets that have the same numbers of rows."""
        running = np.flatnonzero(self.named["status"] == RUNNING)
        sizes = self.rows[running] << 32 | self.validation_rows[running]
        return [running[sizes == size] for size in np.unique(sizes)]

    def joined(self, name: str) -> Floats:
        arrays = self.arrays[name]
        return self.network.join(list(map(Parameters, arrays[::2], arrays[1::2])))

    def as_runs(self, operations: Floats) -> Runs:
        """The results, once every run has ended. The population cannot be trained further."""
        self.arrays = {"kept": self.arrays["kept"]}
        named, parameters, curves = self.named, self.joined("kept"), self.curves
        diverged = (named["status"] == DIVERGED) | ~np.isfinite(parameters).all(axis=1)
        ends = np.column_stack(
            [named[name if name == "rate" else f"kept_{name}"] for name in LOGGED]
        )
        parameters[diverged], ends[diverged, :-1] = np.nan, np.nan
        epochs, outputs = named["epochs"].astype(np.int64), self.network.sizes[-1]
        # Each curve goes on past its run's end. Early stopping goes back to other weights, whose
        # errors would make the curve jump, so there it goes on with its last logged value.
        last_logged = curves[range(len(curves)), self.log_epochs.searchsorted(epochs, "right") - 1]
        tails = np.where((named["status"] == EARLY_STOPPED)[:, None], last_logged, ends)
        np.copyto(curves, tails[:, None], where=(self.log_epochs > epochs[:, None])[..., None])
        validation_values = np.where(self.validation_rows, self.validation_rows * outputs, np.nan)
        for array in curves, ends[:, None]:
            array[..., 1] /= self.rows[:, None] * outputs
            array[..., 2] /= validation_values[:, None]
        loss, mse, validation, eta = curves.transpose(2, 0, 1)
        return Runs(
            network=self.network,
            parameters=parameters,
            status=np.array(STATUSES)[np.where(diverged, DIVERGED, named["status"]).astype(int)],
            epochs=epochs,
            updates=epochs * self.updates_per_epoch,
            operations=operations,
            kept_epoch=named["kept_epoch"].astype(np.int64),
            eta=named["eta"].copy(),
            weight_decay=named["decay"].copy(),
            train_mse=ends[:, 1],
            validation_mse=ends[:, 2],
            curve_epochs=self.log_epochs,
            loss_curve=loss,
            mse_curve=mse,
            validation_curve=validation,
            eta_curve=eta,
        )
