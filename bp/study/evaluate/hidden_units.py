"""What a trained network's hidden units do, for tables small enough to show it."""

import numpy as np
from scipy.optimize import linprog

from bp.engine.prediction import layer_outputs, predict
from bp.study.evaluate.history import History
from bp.study.evaluate.snapshots import Fit, Representation
from bp.study.train.preparation import Prepared

FIT_POINTS, STAGES = 200, 4
MAX_ROWS, MAX_UNITS = 32, 16


def fit(history: History, seed: int) -> Fit | None:
    """The course of a regression on one numeric input."""
    table, encoder = history.prepared.table, history.prepared.splits[0].encoder
    schema, network = table.info.schema, history.network
    one_each = len(schema.features) == len(schema.targets) == 1
    if schema.classes or not one_each or schema.features[0].categories:
        return None
    share = np.linspace(0, 1, FIT_POINTS)
    x = np.nanmin(table.values) * (1 - share) + np.nanmax(table.values) * share
    inputs = encoder.inputs(x[:, None])
    spread = np.geomspace(1, history.last_epoch(seed), STAGES + 1)[1:]
    stages = history.of_run(seed, epochs := sorted({round(epoch) for epoch in spread}))
    contributions = np.empty((0, FIT_POINTS))
    if depth := len(network.layers) - 1:
        [b] = layer_outputs(network, stages[-1:], inputs, depth)
        contributions = (b * network.matrices(stages[-1])[-1][1:, 0]).T
    return Fit(x, epochs, encoder.numbers(predict(network, stages, inputs))[..., 0], contributions)


def representation(history: History, seed: int) -> Representation | None:
    """Two hidden units can be drawn as a plane, so they are followed through training."""
    table, split, network = history.prepared.table, history.prepared.splits[0], history.network
    depth, units = len(network.layers) - 1, network.sizes[-2]
    if not (
        table.info.schema.classes and depth and units <= MAX_UNITS and len(split.train) <= MAX_ROWS
    ):
        return None
    epochs = history.stages(seed, STAGES, by_time=0) if units == 2 else [history.last_epoch(seed)]
    stages = history.of_run(seed, epochs)
    outputs = layer_outputs(network, stages, split.encoder.inputs(table.values[split.train]), depth)
    all_right = history.trained.main.train_score[seed] == 1 and not history.settings.validates
    return Representation(epochs, outputs, network.matrices(stages)[-1].copy(), bool(all_right))


def needs_a_hidden_layer(prepared: Prepared) -> bool:
    """Whether linear programming shows that no threshold unit separates the two classes."""
    table, split = prepared.table, prepared.splits[0]
    if len(table.info.schema.classes) != 2 or len(split.train) > MAX_ROWS:
        return False
    x = np.column_stack(
        [np.ones(len(split.train)), split.encoder.inputs(table.values[split.train])]
    )
    signs, infeasible = 2 * table.labels[split.train] - 1, 2
    result = linprog(np.zeros(x.shape[1]), -signs * x, -np.ones(len(x)), bounds=(None, None))
    return bool(result.status == infeasible)
