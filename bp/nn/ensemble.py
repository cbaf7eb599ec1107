"""An ensemble as one wide network.

Networks side by side, with their output layers averaged, form a single network. So whatever can
run, draw or save a network can do the same for an ensemble.
"""

from dataclasses import replace

import numpy as np

from bp.arrays import Floats
from bp.nn.network import Network


def member_of(ensemble: Network, count: int) -> Network:
    inputs, *hidden, outputs = ensemble.sizes
    return replace(ensemble, sizes=(inputs, *(units // count for units in hidden), outputs))


def side_by_side(ensemble: Network, count: int, members: Floats) -> Floats:
    """The parameters of one ensemble for every `count` rows of `members`."""
    if count == 1:
        return members
    parameters, last = np.zeros((len(members) // count, ensemble.size)), len(ensemble.shapes) - 1
    small = member_of(ensemble, count).matrices(members.reshape(len(parameters), count, -1))
    for depth, (whole, parts) in enumerate(zip(ensemble.matrices(parameters), small, strict=True)):
        inputs, units = parts.shape[2] - 1, parts.shape[3]
        for index in range(count):
            # The members share the inputs and the outputs, and nothing in between.
            top, left = 1 + index * inputs * (depth > 0), index * units * (depth < last)
            part = parts[:, index] / (count if depth == last else 1)
            whole[:, 0, left : left + units] += part[:, 0]
            whole[:, top : top + inputs, left : left + units] += part[:, 1:]
    return parameters
