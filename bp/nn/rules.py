"""Update rules. Each turns the gradient into Δw, and a rule of your own is written the same way.

docs/rules.md has the contract. The report quotes each docstring's first paragraph.
"""

import numpy as np

from bp.arrays import Floats

#: Δw, and then the values that the rule keeps.
Update = tuple[Floats, ...]


def perceptron(gradient: Floats, eta: Floats) -> Floats:
    """Δw = η (y − ŷ) x

    A step unit's slope is taken as 1, which makes the gradient −(y − ŷ) x.
    """
    return -eta * gradient  # (5.2)


def descent(gradient: Floats, eta: Floats, velocity: Floats, *, alpha: float = 0.0) -> Update:
    """Δw(t) = −η ∂E/∂w + α Δw(t−1)"""
    velocity = -eta * gradient + alpha * velocity  # (5.6), with momentum
    return velocity, velocity


def nesterov(gradient: Floats, eta: Floats, velocity: Floats, *, alpha: float = 0.9) -> Update:
    """v ← α v − η ∂E/∂w
    Δw = α v − η ∂E/∂w

    The weights stay one momentum step ahead, so that the gradient is taken where they are going.
    """
    velocity = alpha * velocity - eta * gradient
    return alpha * velocity - eta * gradient, velocity


def adaptive(
    gradient: Floats,
    eta: Floats,
    loss: Floats,
    step: Floats,
    rate: Floats,
    last_loss: Floats,
    velocity: Floats,
    *,
    raise_by: float = 0.05,
    lower_by: float = 0.5,
    alpha: float = 0.0,
) -> Update:
    """Δw(t) = −η ∂E/∂w + α Δw(t−1)
    E ↓: η ← η + raise_by
    E ↑: η ← η − lower_by · η
    """
    rate = np.where(loss < last_loss, rate + raise_by, rate)
    rate = np.where(loss > last_loss, rate - lower_by * rate, rate)
    rate = np.where(step == 1, eta, rate)
    change, velocity = descent(gradient, rate, velocity, alpha=alpha)
    return change, rate, loss, velocity


def bold_driver(
    gradient: Floats,
    weight: Floats,
    eta: Floats,
    loss: Floats,
    step: Floats,
    rate: Floats,
    good_loss: Floats,
    good_weight: Floats,
    good_gradient: Floats,
) -> Update:
    """Δw = −η ∂E/∂w
    E(t) < E(t−1): η ← 1.05 η
    E(t) > 1.04 E(t−1): η ← 0.7 η, w ← w(t−1)

    A step that raised the error too much is undone, and tried again with the smaller η.
    """
    accepted = (loss <= 1.04 * good_loss) | (step == 1)
    rate = rate * np.where(accepted, np.where(loss < good_loss, 1.05, 1), 0.7)
    rate = np.where(step == 1, eta, rate)
    good_loss = np.where(accepted, loss, good_loss)
    good_weight = np.where(accepted, weight, good_weight)
    good_gradient = np.where(accepted, gradient, good_gradient)
    change = (good_weight - weight) - rate * good_gradient
    return change, rate, good_loss, good_weight, good_gradient


def rprop(gradient: Floats, eta: Floats, size: Floats, last_gradient: Floats) -> Update:
    """d = ∂E/∂w, Δw = −s sign(d), s(0) = η
    d(t) d(t−1) > 0: s ← min(1.2 s, 50)
    d(t) d(t−1) < 0: s ← 0.5 s, d ← 0

    This is iRprop−. Each weight has a step size s of its own, and only the gradient's sign counts.
    """
    agreement = gradient * last_gradient
    factor = np.where(agreement > 0, 1.2, np.where(agreement < 0, 0.5, 1))
    size = np.clip(factor * np.where(size > 0, size, eta), 1e-12, 50)
    gradient = np.where(agreement < 0, 0, gradient)
    return -size * np.sign(gradient), size, gradient


def quickprop(
    gradient: Floats, eta: Floats, last_gradient: Floats, last_change: Floats, *, mu: float = 1.75
) -> Update:
    """d = ∂E/∂w, r = d(t) / (d(t−1) − d(t)), |r| ≤ μ
    Δw(t) = r Δw(t−1) − η d(t) [d(t) Δw(t−1) ≤ 0]

    Fahlman's rule fits a parabola to a weight's last two slopes, and jumps to its lowest point.
    """
    ratio = gradient / np.where(last_gradient == gradient, np.inf, last_gradient - gradient)
    # Where the slope has hardly flattened, the lowest point is far off or does not exist.
    too_far = gradient * last_change < mu / (1 + mu) * last_gradient * last_change
    jump = np.where(too_far, mu, np.clip(ratio, -mu, mu)) * last_change
    change = jump - np.where(gradient * last_change <= 0, eta * gradient, 0)
    return change, gradient, change


def rmsprop(gradient: Floats, eta: Floats, square: Floats, *, beta: float = 0.9) -> Update:
    """v ← β v + (1 − β) (∂E/∂w)²
    Δw = −η ∂E/∂w / (√v + 10⁻⁸)
    """
    square = beta * square + (1 - beta) * gradient**2
    return -eta * gradient / (np.sqrt(square) + 1e-8), square


def adam(gradient: Floats, eta: Floats, step: Floats, mean: Floats, square: Floats) -> Update:
    """u ← 0.9 u + 0.1 ∂E/∂w
    v ← 0.999 v + 0.001 (∂E/∂w)²
    Δw = −η √(1 − 0.999ᵗ) / (1 − 0.9ᵗ) · u / (√v + 10⁻⁸)

    This is the form at the end of section 2 of Kingma and Ba.
    """
    beta1, beta2 = 0.9, 0.999
    mean = beta1 * mean + (1 - beta1) * gradient
    square = beta2 * square + (1 - beta2) * gradient**2
    corrected_eta = eta * np.sqrt(1 - beta2**step) / (1 - beta1**step)
    return -corrected_eta * mean / (np.sqrt(square) + 1e-8), mean, square


def annealed_adam(
    gradient: Floats,
    eta: Floats,
    step: Floats,
    epoch: Floats,
    max_epochs: Floats,
    mean: Floats,
    square: Floats,
) -> Update:
    """Δw = (1 − (epoch − 1) / max_epochs) · Δw(Adam)

    The steps shrink to nothing, so that the weights settle instead of jittering about a minimum.
    """
    return adam(gradient, eta * (1 - (epoch - 1) / max_epochs), step, mean, square)


def levenberg_marquardt(
    gradient: Floats, curvature: Floats, *, mu: Floats | float = 0.001
) -> Floats:
    """Δw = −(JᵀJ + μI)⁻¹ Jᵀr, r = ŷ − y, J = ∂r/∂w
    E ↓: μ ← μ / 10
    E ↑: μ ← 10 μ, w ← w(t−1)

    `gradient` is Jᵀr and `curvature` is JᵀJ. A small μ jumps to the lowest point of a bowl fitted
    to E, and a large one takes a short step down the gradient. This rule treats all weights
    together, so it is not compiled: bp/engine/damping.py runs it, and changes μ.
    """
    damped = curvature + mu * np.eye(gradient.shape[-1])
    return np.asarray(-np.linalg.solve(damped, gradient[..., None])[..., 0])


#: `rule: gradient` in a variant's file means `descent`.
gradient = descent
