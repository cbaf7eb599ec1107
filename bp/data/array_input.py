"""Arrays from Python callers, made ready for training: row weights, and scaling."""

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from bp.arrays import Floats
from bp.data.encoding import Encoder
from bp.data.table import Feature, Schema
from bp.errors import InputError

# Whole-number weights repeat their rows, as long as that makes the table at most this much longer.
MAX_GROWTH = 5


def weighted_rows(
    X: Floats, Y: Floats, sample_weight: ArrayLike | None, in_order: bool
) -> tuple[Floats, Floats, Floats | None]:
    """The rows that count, with weights whose mean is 1 unless all count equally.

    Unless `in_order`, they are sorted, so that the model does not depend on the order they came in.
    """
    rows, weights = np.arange(len(X)), None
    if sample_weight is not None:
        given = np.asarray(sample_weight, np.float64)
        if given.shape != rows.shape or not (np.isfinite(given) & (given >= 0)).all():
            raise InputError("sample_weight needs a number, 0 or more, for each row")
        if not given.any():
            raise InputError("sample_weight is zero for every row; some weights must be positive")
        if (given % 1 == 0).all() and given.mean() <= MAX_GROWTH:
            rows = rows.repeat(given.astype(int))
        else:
            rows, weights = rows[given > 0], given / given[given > 0].mean()
    elif in_order:
        return X, Y, None
    if not in_order:
        rows = rows[np.lexsort(np.hstack([X[rows], Y[rows]]).T)]
    return X[rows], Y[rows], None if weights is None else weights[rows]


def array_encoder(X: Floats, Y: Floats, scale_targets: bool) -> Encoder:
    """Standard scaling, which can be folded back into the weights afterwards."""
    features = tuple(Feature("", position) for position in range(X.shape[1]))
    schema = Schema(features=features, targets=(), target_positions=(), columns=len(features))
    encoder = Encoder.fitted(schema, X, Y, "standard")
    if scale_targets:
        return encoder
    return replace(encoder, target_centre=np.zeros(1), target_spread=np.ones(1))
