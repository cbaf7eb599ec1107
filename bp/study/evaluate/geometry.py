"""A two-input network as shapes on the unit square."""

import contourpy
import numpy as np

from bp.arrays import Floats
from bp.data.encoding import Encoder
from bp.engine.prediction import layer_outputs, net_inputs
from bp.nn.network import Network
from bp.study.train.preparation import Prepared

MARGIN = 0.12
PICTURE = 14
MAX_LINES, MAX_CLASSES = 16, 8


def drawable_box(prepared: Prepared) -> Floats | None:
    """The lower and upper corner around a classification's two numeric inputs."""
    schema, values = prepared.table.info.schema, prepared.table.values
    numeric = not any(feature.categories for feature in schema.features)
    if not (numeric and len(schema.features) == 2 and 0 < len(schema.classes) <= MAX_CLASSES):
        return None
    low, high = np.nanmin(values, axis=0), np.nanmax(values, axis=0)
    if not (np.maximum(abs(low), abs(high)) < 1e150).all():
        return None
    margin = MARGIN * np.where(high > low, high - low, abs(high) + 1)
    return np.array([low - margin, high + margin])


def _grid(box: Floats, size: int) -> Floats:
    """Points that fill the box, line by line from the bottom."""
    axis = np.linspace(0, 1, size)
    return np.asarray(
        box[0] + np.stack(np.meshgrid(axis, axis), -1).reshape(-1, 2) * (box[1] - box[0])
    )


def unit_pictures(network: Network, stages: Floats, encoder: Encoder, box: Floats) -> Floats:
    """Stages × units × height × width: the first hidden units' outputs, scaled to 0 to 1."""
    if len(network.layers) == 1:
        return np.empty((len(stages), 0, PICTURE, PICTURE))
    outputs = layer_outputs(network, stages, encoder.inputs(_grid(box, PICTURE)), 1)
    outputs = np.nan_to_num(outputs[..., :MAX_LINES]).clip(-1e100, 1e100)
    if network.activation not in ("sigmoid", "rbf"):
        reach = 1 if network.activation == "tanh" else abs(outputs).max(axis=(1, 2), keepdims=True)
        outputs = outputs / np.maximum(reach, 1e-300)
        outputs = outputs if network.activation == "relu" else (outputs + 1) / 2
    return outputs.mT.reshape(len(stages), -1, PICTURE, PICTURE)[:, :, ::-1]


def class_regions(
    network: Network, parameters: Floats, encoder: Encoder, box: Floats, size: int
) -> list[list[Floats]]:
    axis, points = np.linspace(0, 1, size), _grid(box, size)
    # Net inputs cross smoothly where outputs jump or saturate, and they rank the classes alike.
    [net] = net_inputs(network, parameters, encoder.inputs(points), len(network.layers))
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


def unit_lines(network: Network, parameters: Floats, encoder: Encoder, box: Floats) -> Floats:
    """Lines × ends × 2: where each first-layer hidden unit's net input is zero."""
    if len(network.sizes) == 2 or network.sizes[1] > MAX_LINES or not network.is_plain:
        return np.empty((0, 2, 2))
    corners = box[0] + np.array([[0, 0], [1, 0], [0, 1]]) * (box[1] - box[0])
    [net] = net_inputs(network, parameters, encoder.inputs(corners), 1)
    with np.errstate(all="ignore"):
        normal = (net[1:] - net[0]).T
        length = np.hypot(*normal.T)[:, None]
        distance = (net[0][:, None] + normal.sum(axis=1, keepdims=True) / 2) / length
        nearest, along = 0.5 - distance * normal / length, normal[:, ::-1] * [1, -1] / length
    crosses_the_square = abs(distance[:, 0]) < 0.71
    return np.stack([nearest - along, nearest + along], axis=1).compress(crosses_the_square, axis=0)
