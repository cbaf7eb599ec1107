"""Checks that a peer does the same work as bp: from the same start, it reaches the same weights."""

from dataclasses import replace

import numpy as np

from benchmarks.compare.contender import Peer
from benchmarks.compare.contenders import bp_train
from benchmarks.compare.workloads import Workload

# Several batches and a short last one, yet too few updates to saturate a unit: FANN clips the
# slope of those.
ROWS, EPOCHS = 150, 2
TOLERANCE = 1e-12


class DisagreementError(Exception):
    pass


def checked_difference(peer: Peer, workload: Workload) -> float:
    """The largest difference between the peer's weights and bp's, if it is within rounding."""
    data = workload.data.head(ROWS)
    trial = replace(workload, data=data, batch=min(workload.batch, data.rows), same_start=True)
    ours = bp_train.prepare(trial, **peer.rule)(EPOCHS).layers
    theirs = peer.prepare(trial)(EPOCHS).layers
    differences = [
        np.abs(our_array - their_array).max()
        for layers in zip(ours, theirs, strict=True)
        for our_array, their_array in zip(*layers, strict=True)
    ]
    largest = float(np.max(differences))
    if not largest <= TOLERANCE:  # NaN fails too
        raise DisagreementError(f"{peer.name} and bp differ by {largest:.1e} on {workload.title}")
    return largest
