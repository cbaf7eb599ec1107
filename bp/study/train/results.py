"""What a training job stores."""

from collections.abc import Callable
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from bp.arrays import Floats, Indices
from bp.engine.settings import Settings

RACE_TRIAL_SEEDS, MAX_RACED_SEEDS = 32, 512
# The seeds whose held-out outputs are kept, for AUC and the like.
DETAILED_SEEDS = 10
# Most of a race's time would go on the η that never succeed.
MAX_TRIAL_EPOCHS = 20_000


def trial_epochs(settings: Settings) -> int:
    return min(settings.max_epochs, MAX_TRIAL_EPOCHS)


def epochs_to_goal(status: NDArray[np.str_], epochs: Indices) -> Floats:
    """Infinite for a run that never got there."""
    return np.where(status == "solved", epochs, np.inf)


class Networks(msgspec.Struct, frozen=True, kw_only=True):
    """One value for each network: splits × seeds. The first split is that of the main runs."""

    status: NDArray[np.str_]
    epochs: Indices
    updates: Indices
    operations: Floats
    kept_epoch: Indices
    eta: Floats
    weight_decay: Floats
    train_mse: Floats
    validation_mse: Floats
    test_score: Floats
    #: The mean of its bounded losses on its held-out rows.
    test_error: Floats

    def tally(self) -> str:
        statuses, counts = np.unique(self.status, return_counts=True)
        return ", ".join(f"{n:,} {status}" for status, n in zip(statuses, counts, strict=True))


class MainRuns(msgspec.Struct, frozen=True, kw_only=True):
    """The runs of the first split. The first axis is over seeds."""

    parameters: Floats
    mse_curve: Floats
    validation_curve: Floats
    eta_curve: Floats
    train_score: Floats
    predicts_one_class: NDArray[np.bool_]


class Mistakes(msgspec.Struct, frozen=True, kw_only=True):
    """Sums over seeds, for the held-out rows of one split after another.

    A row has a loss for each target: 1 if misjudged, or its share of 1 − R².
    Its error is the bounded loss.
    """

    row_loss: Floats
    row_error: Floats
    confusion: Indices


class Race(msgspec.Struct, frozen=True, kw_only=True):
    """Epochs to the goal, infinite if unsolved: etas × trial seeds, then main seeds at the best."""

    etas: tuple[float, ...]
    trials: Floats
    best_eta: float | None
    epochs: Floats


class Trained(msgspec.Struct, frozen=True, kw_only=True):
    networks: Networks
    main: MainRuns
    mistakes: Mistakes
    curve_epochs: Indices
    #: For the first few seeds: seeds × held-out rows × class probabilities or numeric answers.
    held_out_outputs: Floats
    #: The first seed's class indices or numbers.
    first_predictions: Floats
    #: For each feature, how much the held-out error grows when it is shuffled.
    importance: Floats
    race: Race | None


def merged(blocks: list[Trained]) -> Trained:
    """Blocks of seeds, in order, as if one job had trained them all."""

    def gathered(part: str) -> dict[str, list[Floats]]:
        parts = [getattr(block, part) for block in blocks]
        return {key: [getattr(each, key) for each in parts] for key in parts[0].__struct_fields__}

    return Trained(
        networks=Networks(**_joined(np.hstack, gathered("networks"))),
        main=MainRuns(**_joined(np.concatenate, gathered("main"))),
        mistakes=Mistakes(**_joined(sum, gathered("mistakes"))),
        curve_epochs=blocks[0].curve_epochs,
        held_out_outputs=np.concatenate([block.held_out_outputs for block in blocks]),
        importance=blocks[0].importance,
        first_predictions=blocks[0].first_predictions,
        race=blocks[0].race,
    )


def _joined(join: Callable[[Any], Any], fields: dict[str, list[Floats]]) -> dict[str, Any]:
    return {key: join(arrays) for key, arrays in fields.items()}
