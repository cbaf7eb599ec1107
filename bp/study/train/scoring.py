"""Scores networks on rows: accuracy for classes, and R² for numbers."""

import numpy as np

from bp.arrays import Floats
from bp.data.encoding import Encoder
from bp.engine.prediction import class_probabilities, predict, predict_classes
from bp.nn.network import Network

# Caps one row's share of 1 − R², so that sums and variances of wild predictions stay finite.
MAX_ROW_LOSS = 1e100


def predict_labels(
    network: Network, parameters: Floats, encoder: Encoder, values: Floats
) -> Floats:
    """Networks × rows × targets of class indices or numbers.

    A diverged network gets every class wrong, and predicts the training mean for numbers.
    """
    inputs = encoder.inputs(values)
    if not encoder.schema.classes:
        return encoder.numbers(np.nan_to_num(predict(network, parameters, inputs)))
    return predict_classes(network, parameters, inputs)[..., None].astype(float)


def predict_outputs(
    network: Network, parameters: Floats, encoder: Encoder, values: Floats
) -> Floats:
    """As `predict_labels`, but with a probability for each class. After divergence, equal ones."""
    if not (classes := len(encoder.schema.classes)):
        return predict_labels(network, parameters, encoder, values)
    with np.errstate(invalid="ignore"):
        return np.nan_to_num(
            class_probabilities(network, parameters, encoder.inputs(values)), nan=1 / classes
        )


def row_losses(predictions: Floats, labels: Floats, classes: bool) -> Floats:
    """A loss for each row and target. Their mean is one minus the score."""
    if classes:
        return np.asarray(predictions != labels, np.float64)
    unit = np.where(labels.any(axis=0), abs(labels).max(axis=0, initial=0), 1.0)
    variance = np.var(labels / unit, axis=0) if len(labels) else np.zeros(1)
    variance = np.where(variance > 0, variance, 1.0)
    with np.errstate(over="ignore"):
        return np.asarray((predictions / unit - labels / unit) ** 2 / variance).clip(
            0, MAX_ROW_LOSS
        )


def bounded(losses: Floats, classes: bool) -> Floats:
    """A loss for each row, squeezed into the range 0 to 1 as a classification's already is.

    Entries are compared on these, since a few wild predictions would hide any difference.
    """
    return np.asarray((losses if classes else losses / (1 + losses)).mean(axis=-1))
