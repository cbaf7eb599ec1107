"""What a compiled training program is specialised for, and the variables that it works on."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bp.compiler.graph import SCALAR
from bp.compiler.products import MAX_DOT_COLUMNS, MIN_DOT_LENGTH
from bp.compiler.program import Program
from bp.engine.contract import Rule, kept_by, keys_of
from bp.nn.layers import Parameters
from bp.nn.network import Network

SETTINGS = ("eta", "decay", "hint_weight", "goal", "runaway", "patience", "max_epochs")
PROGRESS = ("status", "epochs", "rate", "best_loss")
ERRORS = ("loss", "squared", "squared_while_learning", "validation_loss", "validation_squared")
KEPT = ("kept_epoch", "kept_loss", "kept_squared", "kept_validation_squared")
#: Each run has one number of each of these names.
NUMBERS = (*SETTINGS, *PROGRESS, *ERRORS, *KEPT)
#: The numbers that are logged for the curves.
LOGGED = ("loss", "squared", "validation_squared", "rate")


@dataclass(frozen=True)
class Specialisation:
    """All that is compiled in. η, the rows, the batch size and the stopping keys are not."""

    network: Network
    loss: str
    rule: Rule
    #: Whether an update takes one row, or all rows. With neither, it takes a mini-batch.
    row_by_row: bool
    whole_batch: bool
    #: Whether a batch is larger than a tile of rows, so that its gradient is summed in parts.
    large_batch: bool
    mean: bool
    decays: bool
    weighted: bool
    #: How many twins each row has, for the hint penalty.
    twins: int

    @property
    def shapes(self) -> list[tuple[int, int]]:
        """Each layer's weights and then its thresholds."""
        arrays = self.network.split(np.broadcast_to(0.0, self.network.size))
        return [(each.shape[0], each.shape[1]) for pair in arrays for each in pair]


class State:
    """A run's variables. Those in `numbers` and `arrays` last from one call to the next."""

    def __init__(self, program: Program, spec: Specialisation) -> None:
        self._program, self._spec = program, spec
        rule = spec.rule
        self.keys = [key for key in keys_of(rule.function) if key not in rule.fixed_keys]
        self.numbers: dict[str, Any] = {name: program.variable() for name in NUMBERS}
        self.arrays: dict[str, list[Any]] = {}
        self.weights, self.kept_weights = self.per_weight("weights"), self.per_weight("kept")
        self.key_values = dict(
            zip(self.keys, self._add("keys", [SCALAR] * len(self.keys)), strict=True)
        )
        #: The rule's kept values, for each array of weights. Unread ones are left out.
        self.rule_values = {
            name: self._add(f"rule.{name}", [SCALAR]) * len(self.weights)
            if name in rule.shared
            else self.per_weight(f"rule.{name}")
            for name in kept_by(rule.function)
            if name in rule.reads
        }

    def __getattr__(self, name: str) -> Any:
        return self.numbers[name]

    @property
    def parameters(self) -> list[Parameters]:
        return list(map(Parameters, self.weights[::2], self.weights[1::2]))

    @property
    def looks_ahead(self) -> bool:
        """Whether the first layer's weights can serve the next row while they are being updated."""
        spec, weights = self._spec, self.weights[0].node.detail
        plain = spec.row_by_row and spec.network.is_plain and not (spec.twins or spec.weighted)
        return plain and weights.axis == 1 and min(weights.shape) > 1

    def per_weight(self, name: str, lasting: bool = True) -> list[Any]:
        """A variable of the shape of each array of weights."""
        variables = [
            self._program.variable(shape, self._by_columns(index // 2, shape))
            for index, shape in enumerate(self._spec.shapes)
        ]
        if lasting:
            self.arrays[name] = variables
        return variables

    def _add(self, name: str, shapes: list[tuple[int, int]]) -> list[Any]:
        self.arrays[name] = [self._program.variable(shape) for shape in shapes]
        return self.arrays[name]

    def _by_columns(self, layer: int, shape: tuple[int, int]) -> bool:
        """Storing a unit's weights together suits few units, and the backward pass of one row."""
        inputs, units = shape
        if layer < len(self._spec.network.windows):
            return False
        suits = units <= MAX_DOT_COLUMNS or (self._spec.row_by_row and layer > 0)
        return inputs >= MIN_DOT_LENGTH and suits
