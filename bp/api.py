"""`bp.train`: arrays in, many trained networks out."""

import os
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from bp.arrays import Floats, Indices
from bp.config.resolution import bundled_variant, resolve_settings
from bp.data.splits import inner_folds, validation_rows
from bp.engine.examples import Examples, Group, arranged
from bp.engine.initialisation import check_room, design, starting_parameters
from bp.engine.prediction import net_inputs
from bp.engine.runs import Runs
from bp.engine.settings import Settings, Targets, for_targets, kind_of
from bp.engine.training import Training
from bp.engine.tuning import tuned
from bp.errors import InputError
from bp.nn.network import Network

SATURATED = 5


def train(
    X: ArrayLike,
    Y: ArrayLike,
    variant: str = "standard_bp",
    *,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    threads: int | None = None,
    **keys: Any,
) -> Runs:
    """Train `seeds` networks on the rows of X and Y, exactly as given.

    X is rows × inputs, or rows × height × width for images. Y is a column, or rows × outputs.
    `keys` are the training keys of conf/config.yaml and of the variant's file, and override both.
    `rule` may be a function of your own, as docs/rules.md describes.
    `validation` gives the rows to watch, in place of a random share of X. `threads` defaults to
    all available cores, and never changes the result.
    """
    settings = variant_settings(variant, keys)
    for key in keys:
        if not settings.uses(key) or (key == "validation_fraction" and validation is not None):
            raise InputError(f"{key} would change nothing, as the other settings do not use it")
    return fit(settings, X, Y, validation, threads)


def variant_settings(
    variant: str, keys: Mapping[str, Any], defaults: Mapping[str, Any] | None = None
) -> Settings:
    given = {key: _plain(value) for key, value in keys.items()}
    return resolve_settings(bundled_variant(variant, defaults), given)


def fit(
    settings: Settings,
    X: ArrayLike,
    Y: ArrayLike,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    threads: int | None = None,
    log_epochs: Indices | None = None,
    kind: Targets | None = None,
    row_weights: Floats | None = None,
) -> Runs:
    inputs, targets = _arrays(X, Y)
    image = (inputs.shape[1], inputs.shape[2]) if inputs.ndim == 3 else None
    if validation is not None:
        validation_inputs, validation_targets = _arrays(*validation)
        if (validation_inputs.shape[1:], validation_targets.shape[1]) != (
            inputs.shape[1:],
            targets.shape[1],
        ):
            raise InputError("validation must have the same columns as X and Y")
        is_validation = np.repeat([False, True], [len(inputs), len(validation_inputs)])
        inputs, targets = (
            np.vstack([inputs, validation_inputs]),
            np.vstack([targets, validation_targets]),
        )
    levels = targets[:, 0] if targets.shape[1] == 1 else targets.argmax(axis=1)
    folds = (
        inner_folds(levels, settings.seed)
        if settings.weight_decay == "auto"
        else np.full(len(levels), -1)
    )
    if validation is None:
        if settings.validates and len(inputs) < 2:
            raise InputError("a validation split needs at least two rows")
        is_validation = np.zeros(len(inputs), bool)
        if settings.validates or settings.eta == "auto":
            is_validation = validation_rows(levels, settings.validation_share, settings.seed)
    examples = Examples(
        inputs.reshape(len(inputs), 1, -1), targets, is_validation, folds, row_weights
    )
    examples, validation_count = arranged(
        settings, examples, image, settings.validates or bool(validation)
    )
    rows = len(examples.targets) - validation_count

    if settings.batch_size != "full" and settings.batch_size >= rows:
        settings = replace(settings, batch_size="full")
    settings = for_targets(settings, kind or kind_of(targets))
    network = design(settings, inputs[0].size, targets.shape[1], image)
    check_room(network, settings.seeds)
    if threads is not None and threads < 1:
        raise InputError(f"threads={threads}: expected 1 or more, or None for all cores")
    threads = threads or _available_cores()
    _warn_if_saturated(network, settings, inputs)
    group = Group(range(settings.seeds), 0, rows, validation_count)
    groups = tuned(network, settings, examples, [group], threads)
    return Training(network, settings, examples, groups, log_epochs, exact_curves=False).finish(
        threads
    )


def _warn_if_saturated(network: Network, settings: Settings, inputs: Floats) -> None:
    """A unit whose net input is far from 0 has almost no slope, and so hardly learns."""
    unit = network.activation if len(network.shapes) > 1 else network.output
    if unit in ("sigmoid", "tanh") and settings.weights is None:
        parameters = starting_parameters(network, settings, range(1))
        net = net_inputs(network, parameters, inputs[:: 1 + len(inputs) // 100], 1)
        if np.median(abs(net)) > SATURATED:
            message = f"X is so large that most {unit} units start saturated; scale it to about ±1"
            warnings.warn(message, stacklevel=4)


def _available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _arrays(X: ArrayLike, Y: ArrayLike) -> tuple[Floats, Floats]:
    try:
        inputs, targets = np.asarray(X, np.float64), np.asarray(Y, np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"X and Y must be arrays of numbers: {error}") from None
    shaped = inputs.ndim in (2, 3) and targets.ndim in (1, 2) and len(inputs) == len(targets)
    if not (shaped and inputs.size and targets.size):
        raise InputError(
            f"X must be rows × inputs and Y rows × outputs; got {inputs.shape} and {targets.shape}"
        )
    for name, array in ("X", inputs), ("Y", targets):
        if not np.isfinite(array).all():
            raise InputError(f"{name} holds NaN or infinity")
    return inputs, targets.reshape(len(targets), -1)
