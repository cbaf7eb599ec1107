"""Trains a run again to watch it learn. A run depends only on its seed, so it is the same run."""

import numpy as np

from bp.arrays import Floats
from bp.engine.prediction import layer_outputs, predict
from bp.engine.settings import Settings
from bp.engine.training import Training
from bp.study.evaluate.estimates import Fit, Frame, Replay
from bp.study.evaluate.geometry import class_regions, drawable_box, unit_lines
from bp.study.train.fitting import examples_for
from bp.study.train.preparation import Prepared
from bp.study.train.results import Networks

FRAMES = 30
GRID, FINAL_GRID = 41, 101
FIT_POINTS, FIT_STAGES = 200, 4


def slider_stops(last_epochs: list[int]) -> list[int]:
    """Epochs on a log scale, and each run's last. A run has a frame at every stop it reaches."""
    spread = np.geomspace(1, max(1, *last_epochs), FRAMES - 1)
    return sorted({0, *map(round, spread), *last_epochs})


def last_epoch(networks: Networks, seed: int) -> int:
    """The epoch of the weights that the run ended with, or the one before it diverged."""
    diverged = networks.status[0, seed] == "diverged"
    return int(networks.epochs[0, seed] - 1 if diverged else networks.kept_epoch[0, seed])


def replay(
    prepared: Prepared, settings: Settings, networks: Networks, seed: int, epochs: list[int]
) -> Replay:
    """Frames at those of `epochs` that the run reached, and at its last."""
    last, network = last_epoch(networks, seed), prepared.network(settings)
    reached = [*(epoch for epoch in epochs if epoch < last), last]
    box, encoder = drawable_box(prepared), prepared.splits[0].encoder
    assert box is not None
    history = _history(prepared, settings, networks, seed, reached)
    frames = [
        Frame(
            epoch,
            class_regions(network, parameters, encoder, box, FINAL_GRID if epoch == last else GRID),
            unit_lines(network, parameters, encoder, box),
        )
        for epoch, parameters in zip(reached, history[:, None], strict=True)
    ]
    return Replay(seed, str(networks.status[0, seed]), frames)


def fit(prepared: Prepared, settings: Settings, networks: Networks, seed: int) -> Fit | None:
    """The course of a regression on one numeric input."""
    schema, encoder = prepared.table.info.schema, prepared.splits[0].encoder
    one_each = len(schema.features) == len(schema.targets) == 1
    if schema.classes or not one_each or schema.features[0].categories:
        return None
    network, values = prepared.network(settings), prepared.table.values
    share = np.linspace(0, 1, FIT_POINTS)
    x = np.nanmin(values) * (1 - share) + np.nanmax(values) * share
    inputs = encoder.inputs(x[:, None])
    stages = np.geomspace(1, last_epoch(networks, seed), FIT_STAGES + 1)[1:]
    epochs = sorted({round(epoch) for epoch in stages})
    history = _history(prepared, settings, networks, seed, epochs)
    contributions = np.empty((0, FIT_POINTS))
    if depth := len(settings.hidden):
        [b] = layer_outputs(network, history[-1:], inputs, depth)
        contributions = (b * network.matrices(history[-1])[-1][1:, 0]).T
    return Fit(x, epochs, encoder.numbers(predict(network, history, inputs))[..., 0], contributions)


def _history(
    prepared: Prepared, settings: Settings, networks: Networks, seed: int, epochs: list[int]
) -> Floats:
    examples, [group] = examples_for(prepared, prepared.splits[:1], settings, range(seed, seed + 1))
    groups = [
        group._replace(eta=networks.eta[0, seed], weight_decay=networks.weight_decay[0, seed])
    ]
    training, history = Training(prepared.network(settings), settings, examples, groups), []
    for epoch in epochs:
        training.advance(epoch)
        history.append(training.parameters[0])
    return np.array(history)
