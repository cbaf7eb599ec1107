"""Permutation importance: how much worse the held-out answers get when an input is shuffled."""

import numpy as np

from bp.arrays import Floats
from bp.nn.network import Network
from bp.study.train.preparation import Prepared
from bp.study.train.scoring import bounded, predict_outputs, row_losses

MAX_FEATURES = 100
# Held-out rows are repeated or sampled to make this many, unless their copies would be too large.
ROWS, MAX_NUMBERS = 1000, 50_000_000


def permutation_importance(prepared: Prepared, network: Network, parameters: Floats) -> Floats:
    """For each feature, the error's growth as a share of the error. `parameters` is by split.

    The error is the squared one of the probabilities or the numbers, so that rare classes count.
    """
    table, tested, random = prepared.table, prepared.tested, np.random.default_rng(0)
    features, classes = table.values.shape[1], len(table.info.schema.classes)
    if not len(tested) or features > MAX_FEATURES or prepared.source.image:
        return np.empty(0)
    count = min(ROWS, MAX_NUMBERS // (features * network.sizes[0]))
    chosen = np.sort(np.resize(random.permutation(len(tested)), count))
    ends = np.cumsum([len(split.test) for split in prepared.splits])[:-1]
    outputs = []
    for split, own, rows in zip(
        prepared.splits,
        parameters,
        np.split(tested[chosen], chosen.searchsorted(ends)),
        strict=True,
    ):
        # One copy of the rows for each feature, with that feature shuffled, and one as they are.
        copies = np.tile(table.values[rows], (features + 1, 1, 1))
        copies[range(features), :, range(features)] = table.values[
            random.choice(tested, len(rows))
        ].T
        [flat] = predict_outputs(network, own[None], split.encoder, copies.reshape(-1, features))
        outputs.append(flat.reshape(features + 1, len(rows), flat.shape[1]))
    answers, labels = np.concatenate(outputs, axis=1), table.labels[tested[chosen]]
    if classes:
        errors = ((answers - (labels == range(classes))) ** 2).mean(axis=(1, 2))
    else:
        errors = bounded(row_losses(answers, labels, False), False).mean(axis=1)
    return np.asarray(errors[:-1] / max(errors[-1], 1e-12) - 1)
