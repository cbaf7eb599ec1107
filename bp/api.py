"""`bp.train`: arrays in, many trained networks out."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numba
import numpy as np
import yaml
from msgspec.structs import replace
from numpy.typing import ArrayLike

from bp.arrays import Floats, Indices
from bp.data.splits import validation_rows
from bp.engine.examples import Examples, arranged
from bp.engine.network import check_room, design
from bp.engine.runs import Runs
from bp.engine.settings import Settings, Targets, for_targets
from bp.engine.training import Group, Training
from bp.engine.tuning import with_eta
from bp.errors import InputError
from bp.home import HOME
from bp.validation import unknown_name, validated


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
    `validation` gives the rows to watch, in place of a random share of X. `threads` defaults to
    all available cores, and never changes the result.
    """
    settings = variant_settings(variant, keys)
    for key in keys:
        if not settings.uses(key) or (key == "validation_fraction" and validation is not None):
            raise InputError(f"{key} would change nothing, as the other settings do not use it")
    return fit(settings, X, Y, validation, threads)


def variant_settings(variant: str, keys: Mapping[str, Any]) -> Settings:
    if variant not in _variants():
        raise unknown_name("variant", str(variant), _variants())
    given = {key: _plain(value) for key, value in keys.items()}
    return validated(Settings, _variants()[variant] | given)


def fit(
    settings: Settings,
    X: ArrayLike,
    Y: ArrayLike,
    validation: tuple[ArrayLike, ArrayLike] | None = None,
    threads: int | None = None,
    marks: Indices | None = None,
    kind: Targets | None = None,
) -> Runs:
    inputs, targets = _arrays(X, Y)
    image = (inputs.shape[1], inputs.shape[2]) if inputs.ndim == 3 else None
    if validation is not None:
        held_inputs, held_targets = _arrays(*validation)
        if (held_inputs.shape[1:], held_targets.shape[1]) != (inputs.shape[1:], targets.shape[1]):
            raise InputError("validation must have the same columns as X and Y")
        held_back = np.repeat([False, True], [len(inputs), len(held_inputs)])
        inputs, targets = np.vstack([inputs, held_inputs]), np.vstack([targets, held_targets])
    elif settings.validates or settings.eta == "auto":
        if settings.validates and len(inputs) < 2:
            raise InputError("a validation split needs at least two rows")
        levels = targets[:, 0] if targets.shape[1] == 1 else targets.argmax(axis=1)
        held_back = validation_rows(levels, settings.validation_share, settings.seed)
    else:
        held_back = np.zeros(len(inputs), bool)
    examples = Examples(inputs.reshape(len(inputs), 1, -1), targets, held_back)
    examples, held = arranged(settings, examples, image, settings.validates or bool(validation))
    rows = len(examples.targets) - held

    if settings.batch_size != "full" and settings.batch_size >= rows:
        settings = replace(settings, batch_size="full")
    settings = for_targets(settings, kind or kind_of(targets))
    network = design(settings, inputs[0].size, targets.shape[1], image)
    check_room(network, settings.seeds)
    if threads is not None and threads < 1:
        raise InputError(f"threads={threads}: expected 1 or more, or None for all cores")
    threads = threads or numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    group = Group(range(settings.seeds), 0, rows, held)
    groups = with_eta(network, settings, examples, [group], threads)
    # With the stop test off, no epoch needs a second pass, and curves should not add one.
    exact_curves = settings.goal_mse > 0
    return Training(network, settings, examples, groups, marks, exact_curves).finish(threads)


@cache
def _variants() -> dict[str, dict[str, Any]]:
    """Each bundled variant's keys, read without Hydra so that a caller's own is left alone."""
    top = yaml.safe_load((HOME / "conf" / "config.yaml").read_bytes())
    inherited = {key: top[key] for key in Settings.__struct_fields__ if key in top}
    files = sorted((HOME / "conf" / "variant").glob("*.yaml"))
    return {file.stem: inherited | yaml.safe_load(file.read_bytes()) for file in files}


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


def kind_of(targets: Floats) -> Targets:
    if targets.min() < 0 or targets.max() > 1:
        return "numbers"
    if np.count_nonzero(targets) != np.count_nonzero(targets == 1):
        return "fractions"
    one_hot = targets.shape[1] > 1 and (targets.sum(axis=1) == 1).all()
    return "one_hot" if one_hot else "binary"
