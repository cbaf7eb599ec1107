"""A run's arithmetic, counted rather than timed, so that it is the same on every machine.

An operation is a multiply-add, or one other step on a number. Only what a rule needs in order to
learn is counted, and not the passes that measure the error for curves and for stopping.
"""

import numpy as np

from bp.arrays import Floats, Indices
from bp.engine.state import Specialisation
from bp.errors import InputError
from bp.nn.network import Network

# Levenberg–Marquardt's limits. An epoch at the second takes about a second.
MAX_SOLVED_WEIGHTS, MAX_EPOCH_OPERATIONS = 2_000, 20_000_000_000


def _forward(network: Network) -> int:
    return sum(network.connections) + sum(network.sizes[1:])


def _backward(network: Network) -> int:
    """The error terms, which need not reach the inputs, and then the gradient."""
    return _forward(network) + sum(network.connections[1:])


def first_order_epoch(spec: Specialisation, rows: Indices, updates: Indices) -> Floats:
    network = spec.network
    passes = _forward(network) + _backward(network)
    if "loss" in spec.rule.reads and not spec.whole_batch:
        passes += _forward(network)
    # Plain descent can add each term of the gradient straight to its weight, so its step is free.
    update = network.size * max(0, spec.rule.cost - 1 + spec.decays)
    return np.asarray(rows * (1 + spec.twins) * passes + updates * update, float)


def second_order_epoch(network: Network, rows: int) -> float:
    """A line of J for each row and output, and its share of Jᵀr and of half of JᵀJ."""
    line = _backward(network) + network.size + network.size * (network.size + 1) / 2
    return rows * (_forward(network) + network.sizes[-1] * line)


def second_order_attempt(network: Network, rows: int) -> float:
    """Solving for a step by Gaussian elimination, and measuring the error after it."""
    return network.size**3 / 3 + network.size**2 + rows * _forward(network)


def check_second_order(network: Network, rows: int) -> None:
    if network.size > MAX_SOLVED_WEIGHTS:
        raise InputError(
            f"Levenberg–Marquardt solves an equation for each weight, and is limited to "
            f"{MAX_SOLVED_WEIGHTS:,}; this network has {network.size:,}, so lower hidden"
        )
    if (operations := second_order_epoch(network, rows)) > MAX_EPOCH_OPERATIONS:
        raise InputError(
            f"Levenberg–Marquardt would take {operations:.1e} operations an epoch, and the limit "
            f"is {MAX_EPOCH_OPERATIONS:.0e}; lower hidden, or use fewer rows"
        )
