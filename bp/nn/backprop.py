"""Backpropagation: the forward pass, the error terms, and the gradient.

With the book's one hidden layer, the outputs are [x, b, ŷ], the error terms are [e, g], and the
parameters are [(v, γ), (w, θ)]. Further hidden layers repeat the same equations.
"""

from collections.abc import Sequence

from bp.arrays import Floats
from bp.nn.layers import Layer, Parameters
from bp.nn.losses import decay_gradient


def layer_output(layer: Layer, parameters: Parameters, x: Floats) -> Floats:
    return layer.activation.forward(layer.net_input(x, parameters))  # (5.3)


def forward(layers: Sequence[Layer], parameters: Sequence[Parameters], x: Floats) -> list[Floats]:
    """The inputs, and then every layer's outputs."""
    outputs = [x]
    for layer, own in zip(layers, parameters, strict=True):
        outputs.append(layer_output(layer, own, outputs[-1]))
    return outputs


def output_error(layer: Layer, loss: str, y_hat: Floats, y: Floats) -> Floats:
    """g, which is minus the derivative of E_k by an output unit's net input."""
    if loss == "cross_entropy":
        return y - y_hat  # the unit's slope cancels against the logarithm's
    return layer.activation.backward(y_hat, y - y_hat)  # (5.10)


def backward(
    layers: Sequence[Layer], parameters: Sequence[Parameters], outputs: Sequence[Floats], g: Floats
) -> list[Floats]:
    """Every layer's error terms. They all come from the weights as they were before the update."""
    errors = [g]
    for above in range(len(layers) - 1, 0, -1):
        b = outputs[above]
        passed = layers[above].pass_back(b, parameters[above], outputs[above + 1], errors[0])
        errors.insert(0, layers[above - 1].activation.backward(b, passed))  # (5.15)
    return errors


def gradient(
    layers: Sequence[Layer],
    parameters: Sequence[Parameters],
    outputs: Sequence[Floats],
    errors: Sequence[Floats],
) -> list[Parameters]:
    """∂E/∂w and ∂E/∂θ for every layer, summed over the rows."""
    steps = zip(layers, outputs[:-1], parameters, errors, strict=True)
    return [layer.gradient(x, own, error) for layer, x, own, error in steps]


def batch_gradient(
    summed: Floats, w: Floats, rows: float, mean: bool, decay: Floats | float
) -> Floats:
    """What a rule is given: the sum or the mean over a batch, with weight decay for each row."""
    if mean:
        return summed * (1 / rows) + decay_gradient(w, decay)
    return summed + decay_gradient(w, decay * rows)
