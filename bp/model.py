"""`bp.load`: a saved model in Python. It runs in plain NumPy, and compiles nothing."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bp.arrays import Floats
from bp.data.reader import read_new_rows
from bp.data.reader.new_rows import frame_rows
from bp.engine.prediction import class_probabilities
from bp.errors import InputError
from bp.storage.model_file import SavedModel
from bp.study.train.scoring import predict_labels


def load(path: str | PathLike[str]) -> "Model":
    """Open a model from a report's models/ folder."""
    return Model(SavedModel.load(Path(path)))


class Model:
    """A trained network with its preprocessing. Its methods take a data frame or a table's path."""

    def __init__(self, saved: SavedModel) -> None:
        self._saved, schema = saved, saved.encoder.schema
        self.table, self.targets = saved.table, list(schema.targets)
        self.features = [feature.name for feature in schema.features]
        whole = all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) for name in schema.classes)
        #: The labels as the table wrote them. Plain whole numbers are integers, as in a data frame.
        self.classes_ = np.array(schema.classes, dtype=np.int64 if whole else object)

    def predict(self, table: Any) -> NDArray[Any]:
        """A label or a number for each row, or rows × targets if there are several."""
        saved = self._saved
        [answers] = predict_labels(
            saved.network, saved.parameters[None], saved.encoder, self._values(table)
        )
        if len(self.classes_):
            return np.asarray(self.classes_[answers[:, 0].astype(int)])
        return np.asarray(answers if len(self.targets) > 1 else answers[:, 0])

    def predict_proba(self, table: Any) -> Floats:
        """Rows × classes, in the order of `classes_`."""
        if not len(self.classes_):
            raise InputError("this model predicts numbers, which have no probabilities")
        saved, inputs = self._saved, self._saved.encoder.inputs(self._values(table))
        return np.asarray(class_probabilities(saved.network, saved.parameters[None], inputs)[0])

    def _values(self, table: Any) -> Floats:
        schema = self._saved.encoder.schema
        if isinstance(table, str | PathLike):
            return read_new_rows(Path(table), schema).values
        if not hasattr(table, "columns"):
            raise InputError("expected a data frame, or the path of a table")
        return frame_rows(table, schema).values
