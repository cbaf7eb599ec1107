"""Compiles the kernels ahead of their first use."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace
from numba.core import event

from bp.engine.examples import Examples
from bp.engine.network import Network
from bp.engine.settings import Settings
from bp.engine.training import Group, Training
from bp.engine.vector import LANES


class _FirstCompilation(event.Listener):
    def __init__(self, notify: Callable[[], None]) -> None:
        self._pending = [notify]

    def on_start(self, event: event.Event) -> None:
        if self._pending:
            self._pending.pop()()

    def on_end(self, event: event.Event) -> None:
        pass


def compile_layout(layout: str, settings: Settings, notify: Callable[[], None]) -> None:
    """Train a toy across `networks` or `units`. `notify` is called if the cache lacks a kernel."""
    toy = replace(settings, weights=None, thresholds=None, batch_size=1, max_epochs=1)
    examples = Examples(np.zeros((2, 1, 1)), np.zeros((2, 1)), np.zeros(0, bool))
    runs, hidden = (LANES, 1) if layout == "networks" else (1, 100)
    network, group = Network((1, hidden, 1), "sigmoid", "sigmoid"), Group(range(runs), 0, 2, 0, 0.1)
    with event.install_listener("numba:compile", _FirstCompilation(notify)):
        trained = Training(network, toy, examples, [group]).finish()
        if layout == "networks":  # the quicker of the two to compile
            trained.predict([[0.0]])
