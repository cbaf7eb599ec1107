"""Choosing a few items to show when there is no room for all."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

Item = TypeVar("Item")


def subsample(items: Sequence[Item], most: int, preferred: Sequence[Item] = ()) -> list[Item]:
    """Up to `most` items, in order. `preferred` ones fill up to half, and the rest are spread."""
    chosen = {items.index(item) for item in list(dict.fromkeys(preferred))[: -(-most // 2)]}
    others = [index for index in range(len(items)) if index not in chosen]
    spread = np.linspace(0, len(others) - 1, min(len(others), most - len(chosen)))
    return [items[index] for index in sorted({*chosen, *(others[round(at)] for at in spread)})]
