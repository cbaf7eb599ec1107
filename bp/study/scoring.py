"""Scores networks on rows: accuracy for classes, and R² for numbers."""

import numpy as np

from bp.data.encoding import Encoder
from bp.engine.network import Floats, Network
from bp.engine.prediction import predict, predict_classes

# Caps one row's share of 1 − R², so that sums and variances of wild predictions stay finite.
MAX_ROW_LOSS = 1e100


def answers(network: Network, parameters: Floats, encoder: Encoder, values: Floats) -> Floats:
    """Networks × rows of class indices or numbers.

    A diverged network gets every class wrong, and predicts the training mean for numbers.
    """
    inputs = encoder.inputs(values)
    if not encoder.schema.classes:
        return encoder.numbers(np.nan_to_num(predict(network, parameters, inputs)))
    return predict_classes(network, parameters, inputs).astype(float)


def row_losses(predictions: Floats, labels: Floats, classes: bool) -> Floats:
    """Losses whose mean over the rows is one minus the score."""
    if classes:
        return np.asarray(predictions != labels, np.float64)
    unit = abs(labels).max(initial=0) or 1.0
    variance = (np.var(labels / unit) if len(labels) else 0.0) or 1.0
    with np.errstate(over="ignore"):
        return np.asarray((predictions / unit - labels / unit) ** 2 / variance).clip(
            0, MAX_ROW_LOSS
        )


def bounded(losses: Floats, classes: bool) -> Floats:
    """Losses squeezed into the range 0 to 1, as a classification's already are.

    Entries are compared on these, since a few wild predictions would hide any difference.
    """
    return losses if classes else losses / (1 + losses)
