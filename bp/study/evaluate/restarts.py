"""What starting again from new random weights does for a rule's chances."""

import numpy as np

from bp.arrays import Mask
from bp.study.evaluate.estimates import Pace


def solved_tries(pace: Pace, starts: int) -> Mask:
    """Runs are independent, so every `starts` of them make one try, which any of them can solve."""
    solved = np.isfinite(pace.epochs[: pace.runs // starts * starts])
    return np.asarray(solved.reshape(-1, starts).any(axis=1))
