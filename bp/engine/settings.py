"""How one variant is trained: the keys, their legal values and the combinations that make sense."""

import inspect
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta

from bp.arrays import Floats
from bp.engine.rule_files import RuleFunction, find_function
from bp.errors import InputError
from bp.validation import (
    Count,
    Fraction,
    NonNegative,
    NonNegativeNumber,
    Positive,
    PositiveNumber,
    Switch,
    WholeNumber,
    expected,
)

MAX_SEEDS = 100_000
# Trials use run numbers that no reported run can have.
FIRST_TRIAL_RUN = MAX_SEEDS
MAX_EPOCHS = 100_000_000
MAX_LAYERS, MAX_ENSEMBLE = 32, 64
DEFAULT_VALIDATION_FRACTION = 0.2
#: The keys that describe local and shared layers.
WINDOW_KEYS = ("window", "stride", "filters", "pool")
PerLayer = Annotated[
    Count | Annotated[tuple[Count, ...], Meta(min_length=1, max_length=8)],
    expected("a whole number above 0, or a list with one for each of up to 8 layers"),
]


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """One variant's training keys. Those without a default here have it in conf/config.yaml."""

    seed: Annotated[int, Meta(ge=0, le=2**63 - 1), expected("a whole number, 0 or more")]
    seeds: Annotated[
        int, Meta(ge=1, le=MAX_SEEDS), expected(f"a whole number from 1 to {MAX_SEEDS:,}")
    ]

    hidden: Annotated[
        tuple[Count, ...],
        Meta(max_length=MAX_LAYERS),
        expected(f"a list of up to {MAX_LAYERS} layer sizes, such as [5] or [8,4]"),
    ]
    activation: Literal["sigmoid", "tanh", "relu", "identity", "rbf"]
    output: Literal["auto", "step", "linear", "sigmoid", "softmax"]
    loss: Literal["squared", "cross_entropy"]
    init: Annotated[Positive | Literal["glorot"], expected("glorot, or a half-range above 0")]
    weights: Annotated[
        tuple[tuple[tuple[float, ...], ...], ...] | None,
        expected("a matrix for each layer, with a row for each of its inputs"),
    ]
    thresholds: Annotated[
        tuple[tuple[float, ...], ...] | None, expected("a list of numbers for each layer")
    ]
    connections: Literal["full", "local", "shared"]
    window: PerLayer
    stride: PerLayer
    filters: PerLayer
    pool: PerLayer

    #: A rule's name, or in Python also its function.
    rule: Any = "gradient"
    #: The values of the rule's keyword-only parameters.
    rule_keys: dict[str, Any] = {}
    eta: Annotated[Positive | Literal["auto"], expected("a number above 0, or auto")]
    batch_size: Annotated[Count | Literal["full"], expected("a number of rows, or full")]
    reduction: Literal["sum", "mean"]
    shuffle: Switch
    weight_decay: Annotated[NonNegative | Literal["auto"], expected("a number, 0 or more, or auto")]
    ensemble: Annotated[int, Meta(ge=1, le=MAX_ENSEMBLE), expected(f"1 to {MAX_ENSEMBLE} networks")]
    hint: Literal["none", "virtual", "penalty"]
    hint_weight: PositiveNumber

    max_epochs: Annotated[
        int, Meta(ge=1, le=MAX_EPOCHS), expected(f"a whole number from 1 to {MAX_EPOCHS:,}")
    ]
    goal_mse: NonNegativeNumber
    early_stopping: Switch
    patience: WholeNumber
    validation_fraction: Annotated[Fraction | None, expected("a number between 0 and 1")]

    @property
    def rule_function(self) -> RuleFunction:
        return find_function(self.rule) if isinstance(self.rule, str) else self.rule

    @property
    def rule_name(self) -> str:
        return str(getattr(self.rule, "__name__", self.rule))

    @property
    def is_second_order(self) -> bool:
        """Whether the rule needs the error's curvature as well as its gradient."""
        return bool(self.rule == "levenberg_marquardt")

    @property
    def validates(self) -> bool:
        """Whether some training rows are held back to watch the validation error."""
        return self.early_stopping or self.validation_fraction is not None

    @property
    def validation_share(self) -> float:
        return self.validation_fraction or DEFAULT_VALIDATION_FRACTION

    def uses(self, key: str) -> bool:
        """Whether `key` has any effect, given the other settings."""
        if key == "eta":
            return key in inspect.signature(self.rule_function).parameters
        windowed = self.connections != "full"
        return {
            "reduction": not self.is_second_order,
            "activation": bool(self.hidden) or windowed,
            "init": self.weights is None,
            **dict.fromkeys(WINDOW_KEYS, windowed),
            "hint_weight": self.hint == "penalty",
            "patience": self.early_stopping or self.eta == "auto",
        }.get(key, key in self.__struct_fields__ or key in self.rule_keys)

    def in_effect(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in self.__struct_fields__ if self.uses(key)}

    def rows_per_update(self, rows: int) -> int:
        return rows if self.batch_size == "full" else min(self.batch_size, rows)


Targets = Literal["binary", "one_hot", "fractions", "numbers"]


def output_count(classes: int, output: str | None) -> int:
    """A unit for each class, but one for two classes unless it is softmax. Regression has none."""
    return classes if classes > 2 or (classes and output == "softmax") else 1


def kind_of(targets: Floats) -> Targets:
    if targets.min() < 0 or targets.max() > 1:
        return "numbers"
    if np.count_nonzero(targets) != np.count_nonzero(targets == 1):
        return "fractions"
    one_hot = targets.shape[1] > 1 and (targets.sum(axis=1) == 1).all()
    return "one_hot" if one_hot else "binary"


def kind_of_classes(classes: int, output: str | None) -> Targets:
    return "one_hot" if output_count(classes, output) > 1 else "binary" if classes else "numbers"


def for_targets(settings: Settings, targets: Targets) -> Settings:
    """`settings` with the output unit chosen, or an error if they make no sense for `targets`."""
    output = settings.output
    if output == "auto":
        if settings.rule == "perceptron":
            output = "step"
        elif targets == "numbers":
            output = "linear"
        elif targets == "one_hot" and settings.loss == "cross_entropy":
            output = "softmax"
        else:
            output = "sigmoid"
    settings = msgspec.structs.replace(settings, output=output)
    for senseless, reason in _conflicts(settings, targets):
        if senseless:
            raise InputError(reason)
    return settings


def _conflicts(settings: Settings, targets: Targets) -> list[tuple[bool, str]]:
    rule, output, windowed = settings.rule, settings.output, settings.connections != "full"
    perceptron, entropy = rule == "perceptron", settings.loss == "cross_entropy"
    classes = targets in ("binary", "one_hot")
    return [
        (perceptron != (output == "step"), "rule=perceptron and output=step go together"),
        (perceptron and not classes, "a perceptron separates classes; it cannot do regression"),
        (
            perceptron and (bool(settings.hidden) or windowed),
            "the perceptron rule cannot train hidden layers; set hidden=[]",
        ),
        (
            perceptron and (entropy or settings.weight_decay != 0 or settings.hint == "penalty"),
            "the perceptron rule follows no gradient, so cross_entropy and penalties do not apply",
        ),
        (
            output == "softmax" and targets != "one_hot",
            "output=softmax needs one-hot classes, and cannot do regression",
        ),
        (output == "softmax" and not entropy, "output=softmax needs loss=cross_entropy"),
        (
            targets == "numbers" and (entropy or output == "sigmoid"),
            "regression needs output=linear and loss=squared",
        ),
        (entropy and output == "linear", "loss=cross_entropy needs a sigmoid or softmax output"),
        (
            rule in ("rprop", "bold_driver", "levenberg_marquardt")
            and settings.batch_size != "full",
            f"rule={rule} compares whole epochs, so it needs batch_size=full",
        ),
        (
            settings.is_second_order and (entropy or windowed or settings.hint == "penalty"),
            "Levenberg–Marquardt needs loss=squared, connections=full and no hint=penalty",
        ),
        (
            (settings.weights is None) != (settings.thresholds is None),
            "give weights and thresholds together",
        ),
        (
            settings.ensemble > 1 and (windowed or settings.weights is not None),
            "an ensemble needs connections=full and random starting weights",
        ),
        (settings.weights is not None and windowed, "given weights need connections=full"),
        (
            settings.activation == "rbf" and (windowed or settings.ensemble > 1),
            "activation=rbf needs connections=full and ensemble=1",
        ),
    ]
