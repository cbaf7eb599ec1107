"""Trains a run again to watch it learn. A run depends only on its seed, so it is the same run."""

import contourpy
import numpy as np

from bp.data.encoding import Encoder
from bp.engine.network import Floats, Network
from bp.engine.prediction import layer_outputs, predict
from bp.engine.training import Training
from bp.settings import Settings
from bp.study.estimates import Fit, Frame, Replay
from bp.study.preparation import Prepared
from bp.study.records import Networks
from bp.study.training import examples_for

FRAMES = 30
GRID, FINAL_GRID = 41, 101
FIT_POINTS, FIT_STAGES = 200, 4
MARGIN = 0.12
MAX_LINES, MAX_CLASSES = 16, 8


def drawable_box(prepared: Prepared) -> Floats | None:
    """The lower and upper corner around a classification's two numeric inputs."""
    schema, values = prepared.table.reading.schema, prepared.table.values
    numeric = not any(feature.categories for feature in schema.features)
    if not (numeric and len(schema.features) == 2 and 0 < len(schema.classes) <= MAX_CLASSES):
        return None
    low, high = np.nanmin(values, axis=0), np.nanmax(values, axis=0)
    if not (np.maximum(abs(low), abs(high)) < 1e150).all():
        return None
    margin = MARGIN * np.where(high > low, high - low, abs(high) + 1)
    return np.array([low - margin, high + margin])


def frame_epochs(last: int) -> list[int]:
    return [0, *sorted({round(epoch) for epoch in np.geomspace(1, max(1, last), FRAMES - 1)})]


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
            _regions(network, parameters, encoder, box, FINAL_GRID if epoch == last else GRID),
            _lines(network, parameters, encoder, box),
        )
        for epoch, parameters in zip(reached, history[:, None], strict=True)
    ]
    return Replay(seed, str(networks.status[0, seed]), frames)


def fit(prepared: Prepared, settings: Settings, networks: Networks, seed: int) -> Fit | None:
    """The course of a regression on one numeric input."""
    schema, encoder = prepared.table.reading.schema, prepared.splits[0].encoder
    if schema.classes or len(schema.features) != 1 or schema.features[0].categories:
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
        [b] = layer_outputs(network, history[-1:], inputs, depth, network.activation)
        contributions = (b * network.matrices(history[-1])[-1][1:, 0]).T
    return Fit(x, epochs, encoder.numbers(predict(network, history, inputs)), contributions)


def _history(
    prepared: Prepared, settings: Settings, networks: Networks, seed: int, epochs: list[int]
) -> Floats:
    examples, [group] = examples_for(prepared, prepared.splits[:1], settings, range(seed, seed + 1))
    groups = [group._replace(eta=networks.eta[0, seed])]
    training, history = Training(prepared.network(settings), settings, examples, groups), []
    for epoch in epochs:
        training.advance(epoch)
        history.append(training.parameters[0])
    return np.array(history)


def _regions(
    network: Network, parameters: Floats, encoder: Encoder, box: Floats, size: int
) -> list[list[Floats]]:
    axis = np.linspace(0, 1, size)
    points = box[0] + np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2) * (box[1] - box[0])
    # Net inputs cross smoothly where outputs jump or saturate, and they rank the classes alike.
    [net] = layer_outputs(
        network, parameters, encoder.inputs(points), len(network.shapes), "linear"
    )
    net = np.nan_to_num(net).clip(-1e300, 1e300)
    if net.shape[1] == 1:
        net = np.column_stack([np.full(len(net), 0.5 if network.output == "linear" else 0.0), net])
    regions = []
    for index, own in enumerate(net.T):
        lead = (own - np.delete(net, index, axis=1).max(axis=1)).reshape(size, size)
        contours = contourpy.contour_generator(axis, axis, lead, fill_type="OuterOffset")
        shapes = zip(*contours.filled(0, np.inf), strict=True)
        regions.append([ring for rings, starts in shapes for ring in np.split(rings, starts[1:-1])])
    return regions


def _lines(network: Network, parameters: Floats, encoder: Encoder, box: Floats) -> Floats:
    """Lines × ends × 2: where each first-layer hidden unit's net input is zero."""
    if len(network.sizes) == 2 or network.sizes[1] > MAX_LINES:
        return np.empty((0, 2, 2))
    corners = box[0] + np.array([[0, 0], [1, 0], [0, 1]]) * (box[1] - box[0])
    [net] = layer_outputs(network, parameters, encoder.inputs(corners), 1, "linear")
    with np.errstate(all="ignore"):
        normal = (net[1:] - net[0]).T
        length = np.hypot(*normal.T)[:, None]
        distance = (net[0][:, None] + normal.sum(axis=1, keepdims=True) / 2) / length
        nearest, along = 0.5 - distance * normal / length, normal[:, ::-1] * [1, -1] / length
    crosses_the_square = abs(distance[:, 0]) < 0.71
    return np.stack([nearest - along, nearest + along], axis=1).compress(crosses_the_square, axis=0)
