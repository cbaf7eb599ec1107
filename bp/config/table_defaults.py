"""Defaults suited to a table's size, for data sets that are not the textbook's."""

from collections.abc import Mapping
from typing import Any

from bp.data.protocol import TINY_ROWS
from bp.data.table import Image

#: These join the default variants on a table of the user's own.
TABLE_VARIANTS = ["recommended", "linear"]


def table_defaults(
    rows: int, inputs: int, classes: int, given: Mapping[str, Any], image: Image = None
) -> dict[str, Any]:
    """Training keys for a table of this size, to go with the `given` ones."""
    tiny, cells = rows <= TINY_ROWS, rows * inputs
    keys = {
        "seeds": 10 if cells <= 5_000 else 5 if cells <= 100_000 else 3,
        "hidden": [5 if tiny else 64 if classes > 5 and inputs > 20 else 16 if rows < 1000 else 32],
        "loss": "cross_entropy" if classes and given.get("output") != "linear" else "squared",
        "eta": "auto",
        # With the mean, η and adaptive_eta's increment do not depend on the number of rows.
        "reduction": "mean",
    }
    if given.get("rule") == "annealed_adam" and image and given.get("connections") != "full":
        # Two stages as in LeNet, or one where the second would have no image left to look at.
        stages = (
            {"window": 5, "filters": [8, 16]} if min(image) >= 20 else {"window": 3, "filters": 16}
        )
        epochs = _within(50_000_000 // cells, 4, 100)
        return keys | stages | {"pool": 2, "hidden": [], "seeds": 1, "max_epochs": epochs}
    if given.get("rule") == "annealed_adam":
        # Its steps shrink with the epochs, so it always uses them all. A run is a whole ensemble.
        seeds, epochs = 3 if cells <= 10_000 else 1, _within(600_000 // rows, 30, 100)
        return keys | {
            "seeds": seeds,
            "hidden": [64 if inputs <= 2000 else 16],
            "max_epochs": epochs,
        }
    if given.get("weight_decay") == "auto" and given.get("hidden") == []:
        return keys | {"seeds": 1}  # a linear model has one optimum
    if tiny and classes:
        return keys | {"max_epochs": 5000}
    if tiny:  # no rows can be spared for early stopping, so weight decay keeps the curve tame
        return keys | {"weight_decay": "auto", "max_epochs": 500, "goal_mse": 0}
    # Batches take fewer steps an epoch, so they get more epochs.
    if given.get("rule") == "levenberg_marquardt":
        epochs, patience = 200, 10
    elif given.get("batch_size") == 1:
        epochs, patience = _within(1_000_000 // rows, 20, 1000), _within(20_000 // rows, 5, 50)
    else:
        epochs, patience = _within(1_500_000 // rows, 300, 3000), 100
    # The goal is so low that the validation rows end a run that is still improving.
    stopping = {"early_stopping": True, "patience": patience, "goal_mse": 0.0001}
    return keys | stopping | {"max_epochs": epochs}


def _within(value: int, least: int, most: int) -> int:
    return min(max(value, least), most)
