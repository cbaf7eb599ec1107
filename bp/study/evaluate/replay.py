"""A two-input network as it learns, frame by frame."""

import numpy as np

from bp.arrays import Floats
from bp.study.evaluate.geometry import class_regions, unit_lines, unit_pictures
from bp.study.evaluate.history import History
from bp.study.evaluate.snapshots import Frame, Replay

GRID, FINAL_GRID = 33, 101
# A data set's replays share this many frames, which keeps the page small.
ALL_FRAMES, MOST_FRAMES, FEWEST_FRAMES = 1200, 36, 5


def frames_for(replays: int) -> int:
    return max(FEWEST_FRAMES, min(MOST_FRAMES, ALL_FRAMES // replays))


def replay(history: History, seed: int, box: Floats, frames: int) -> Replay:
    network, encoder = history.network, history.prepared.splits[0].encoder
    epochs = history.stages(seed, frames, by_time=1)
    stages = history.of_run(seed, epochs)
    pictures = unit_pictures(network, stages, encoder, box).astype(np.float16)
    shown = [
        Frame(
            epoch,
            class_regions(network, own, encoder, box, FINAL_GRID if epoch == epochs[-1] else GRID),
            unit_lines(network, own, encoder, box),
            units,
        )
        for epoch, own, units in zip(epochs, stages[:, None], pictures, strict=True)
    ]
    trained = history.trained
    return Replay(seed, str(trained.networks.status[0, seed]), shown, trained.main.mse_curve[seed])
