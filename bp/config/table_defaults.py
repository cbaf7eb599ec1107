"""Defaults suited to a table's size, for data sets that are not the textbook's."""

from collections.abc import Mapping
from typing import Any

from bp.data.protocol import TINY_ROWS
from bp.data.table import TableInfo


def table_defaults(reading: TableInfo, given: Mapping[str, Any]) -> dict[str, Any]:
    """Training keys for the table. Batches take fewer steps an epoch, so they get more epochs."""
    rows, inputs, classes = reading.rows, len(reading.schema.inputs), len(reading.schema.classes)
    tiny, cells = rows <= TINY_ROWS, rows * inputs
    if given.get("batch_size") == 1:
        epochs, patience = _within(2_000_000 // rows, 20, 1000), _within(30_000 // rows, 5, 50)
    else:
        epochs, patience = _within(20_000_000 // rows, 300, 3000), 100
    return {
        "seeds": 30 if tiny else 20 if cells <= 20_000 else 10 if cells <= 500_000 else 5,
        "hidden": [5 if tiny else 64 if classes > 5 else 16 if rows < 1000 else 32],
        "loss": "cross_entropy" if classes and given.get("output") != "linear" else "squared",
        "eta": "auto",
        # With the mean, η and adaptive_eta's increment do not depend on the number of rows.
        "reduction": "mean",
        "max_epochs": 5000 if tiny else epochs,
        # Low enough that the validation rows, not the goal, end a run that is still improving.
        "goal_mse": 0.001 if tiny else 0.0001,
        "early_stopping": not tiny,
        "patience": patience,
    }


def _within(value: int, least: int, most: int) -> int:
    return min(max(value, least), most)
