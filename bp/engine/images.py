"""Hints for images: a picture moved by one pixel still shows the same thing."""

import numpy as np

from bp.engine.network import Floats
from bp.settings import Settings

SHIFTS = ((0, 0), (0, 1), (0, -1), (1, 0), (-1, 0))


def with_hints(
    settings: Settings, inputs: Floats, targets: Floats, image: tuple[int, int] | None, held: int
) -> tuple[Floats, Floats]:
    """Inputs as rows × copies × pixels, and their targets. The last `held` rows stay last.

    Virtual examples are further training rows. A penalty's twins are further copies in each row.
    """
    if image is None or settings.hint == "none":
        return inputs[:, None], targets
    height, width = image
    margins = ((0, 0), (1, 1), (1, 1))
    framed = np.pad(inputs.reshape(-1, height, width), margins, constant_values=inputs.min())
    shifted = [framed[:, 1 + down :, 1 + right :][:, :height, :width] for down, right in SHIFTS]
    copies = np.stack(shifted, axis=1).reshape(len(inputs), len(SHIFTS), -1)
    if settings.hint == "penalty":
        return copies, targets
    rows = len(inputs) - held
    virtual = np.vstack([copies[:rows].reshape(-1, height * width), inputs[rows:]])
    return virtual[:, None], np.vstack([targets[:rows].repeat(len(SHIFTS), 0), targets[rows:]])
