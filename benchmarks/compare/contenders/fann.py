"""FANN's double-precision C library (Debian's libfann-dev), through ctypes."""

import ctypes
import ctypes.util
import weakref
from ctypes import CFUNCTYPE, c_double, c_float, c_int, c_uint, c_void_p
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from benchmarks.compare.contender import Peer, Trained, Trainer
from benchmarks.compare.workloads import Layer, Workload
from benchmarks.datasets import Dataset

# From fann_data.h.
TRAIN_INCREMENTAL, TRAIN_BATCH = 0, 1
SIGMOID = 3
ERRORFUNC_LINEAR = 0
CONNECTION = np.dtype([("from", c_uint), ("to", c_uint), ("weight", c_double)], align=True)

# FANN's sigmoid is 1 / (1 + exp(−2 · steepness · x)).
STEEPNESS = 0.5

RowReader = CFUNCTYPE(None, c_uint, c_uint, c_uint, c_void_p, c_void_p)
SIGNATURES: dict[str, tuple[type | None, list[type]]] = {
    "fann_create_standard_array": (c_void_p, [c_uint, c_void_p]),
    "fann_create_train_from_callback": (c_void_p, [c_uint, c_uint, c_uint, RowReader]),
    "fann_copy": (c_void_p, [c_void_p]),
    "fann_destroy": (None, [c_void_p]),
    "fann_destroy_train": (None, [c_void_p]),
    "fann_get_connection_array": (None, [c_void_p, c_void_p]),
    "fann_get_total_connections": (c_uint, [c_void_p]),
    "fann_set_activation_function_hidden": (None, [c_void_p, c_int]),
    "fann_set_activation_function_output": (None, [c_void_p, c_int]),
    "fann_set_activation_steepness_hidden": (None, [c_void_p, c_double]),
    "fann_set_activation_steepness_output": (None, [c_void_p, c_double]),
    "fann_set_learning_rate": (None, [c_void_p, c_float]),
    "fann_set_train_error_function": (None, [c_void_p, c_int]),
    "fann_set_training_algorithm": (None, [c_void_p, c_int]),
    "fann_set_weight_array": (None, [c_void_p, c_void_p, c_uint]),
    "fann_shuffle_train_data": (None, [c_void_p]),
    "fann_train_epoch": (c_float, [c_void_p, c_void_p]),
    "fann_train_on_data": (None, [c_void_p, c_void_p, c_uint, c_uint, c_float]),
}


def _load() -> ctypes.CDLL:
    path = ctypes.util.find_library("doublefann")
    if path is None:
        raise ModuleNotFoundError("libdoublefann was not found", name="fann")
    loaded = ctypes.CDLL(path)
    for name, signature in SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = signature
    return loaded


library = _load()


def prepare(workload: Workload) -> Trainer:
    untrained, data = _network(workload), _training_data(workload.data)
    algorithm = TRAIN_BATCH if workload.accumulated else TRAIN_INCREMENTAL

    def trainer(epochs: int) -> Trained:
        network = library.fann_copy(untrained)
        library.fann_set_training_algorithm(network, algorithm)  # a copy reverts to Rprop
        trained = Trained(_train(network, data, workload, epochs), _layers(network, workload))
        library.fann_destroy(network)
        return trained

    weakref.finalize(trainer, library.fann_destroy, untrained)
    weakref.finalize(trainer, library.fann_destroy_train, data)
    return trainer


def _train(network: int, data: int, workload: Workload, epochs: int) -> int:
    if not (workload.shuffle or workload.goal_mse):
        library.fann_train_on_data(network, data, epochs, 0, 0.0)
        return epochs
    # FANN's own loop neither shuffles nor says at which epoch it stopped.
    for epoch in range(1, epochs + 1):
        if workload.shuffle:
            library.fann_shuffle_train_data(data)
        if library.fann_train_epoch(network, data) < workload.goal_mse:
            return epoch
    return epochs


def _network(workload: Workload) -> int:
    sizes = np.array(workload.sizes, c_uint)
    network: int = library.fann_create_standard_array(len(sizes), sizes.ctypes)
    library.fann_set_activation_function_hidden(network, SIGMOID)
    library.fann_set_activation_function_output(network, SIGMOID)
    library.fann_set_activation_steepness_hidden(network, STEEPNESS)
    library.fann_set_activation_steepness_output(network, STEEPNESS)
    library.fann_set_train_error_function(network, ERRORFUNC_LINEAR)
    # FANN takes the mean over a batch.
    library.fann_set_learning_rate(network, workload.eta * workload.batch)

    connections = _connections(network)
    matrices = [
        np.vstack([weights[0], biases[0]]) for weights, biases in workload.starting_layers()
    ]
    connections["weight"] = np.concatenate([matrix.T.ravel() for matrix in matrices])
    library.fann_set_weight_array(network, connections.ctypes, len(connections))
    return network


def _connections(network: int) -> NDArray[np.void]:
    """Unit by unit: a connection for each input, and then the bias."""
    connections = np.empty(library.fann_get_total_connections(network), CONNECTION)
    library.fann_get_connection_array(network, connections.ctypes)
    return connections


def _layers(network: int, workload: Workload) -> list[Layer]:
    remaining, layers = _connections(network)["weight"], []
    for inputs, units in pairwise(workload.sizes):
        values, remaining = np.split(remaining, [units * (inputs + 1)])
        matrix = values.reshape(units, inputs + 1).T
        layers.append(Layer(matrix[None, :-1], matrix[None, -1]))
    return layers


def _training_data(data: Dataset) -> int:
    def read_row(row: int, _inputs: int, _outputs: int, *destinations: int) -> None:
        for destination, array in zip(destinations, data, strict=True):
            ctypes.memmove(destination, array[row].tobytes(), array[row].nbytes)

    widths = data.inputs.shape[1], data.targets.shape[1]
    return int(library.fann_create_train_from_callback(data.rows, *widths, RowReader(read_row)))


CONTENDER = Peer(
    "FANN",
    prepare,
    supports=lambda workload: workload.batch == 1 or workload.accumulated,
    version=f"({ctypes.util.find_library('doublefann')})",
    method="Its C training loop, with the linear error function and steepness 0.5. It has no "
    "mini-batches. It clips a sigmoid's slope outside outputs of 0.01 to 0.99, so its rule is "
    "bp's only until a unit saturates. To shuffle and stop it is called once an epoch.",
)
