"""The task in JAX, with the whole run as one compiled program."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax import Array, lax

from benchmarks.convolution.task import BATCH, ETA, Matrices, Task, Trainer

jax.config.update("jax_enable_x64", True)  # type: ignore[no-untyped-call]
jax.config.update("jax_platforms", "cpu")  # type: ignore[no-untyped-call]

#: XLA's own convolution, or a matrix product over stacked windows.
FORMS = ("convolution", "product")
VERSION = jax.__version__


def prepare(task: Task, start: Matrices, dtype: Any, form: str) -> Trainer:
    batches = [jnp.asarray(each.reshape(-1, BATCH, *each.shape[1:]), dtype) for each in task.data()]
    first = [(jnp.asarray(each[1:], dtype), jnp.asarray(each[0], dtype)) for each in start]

    def filtered(x: Array, w: Array) -> Array:
        side, reach = task.window, x.shape[1] - task.window + 1
        if form == "product":
            shifts = [x[:, i : i + reach, j : j + reach] for i, j in np.ndindex(side, side)]
            return jnp.concatenate(shifts, axis=-1) @ w
        kernel, layout = w.reshape(side, side, -1, w.shape[1]), ("NHWC", "HWIO", "NHWC")
        return lax.conv_general_dilated(x, kernel, (1, 1), "VALID", dimension_numbers=layout)

    def loss(layers: Any, images: Array, targets: Array) -> Array:
        x = images[..., None]
        for w, theta in layers[:-1]:
            x = jax.nn.relu(filtered(x, w) - theta)
            side = x.shape[1] // task.pool
            x = x.reshape(BATCH, side, task.pool, side, task.pool, -1).max(axis=(2, 4))
        w, theta = layers[-1]
        return -jnp.sum(targets * jax.nn.log_softmax(x.reshape(BATCH, -1) @ w - theta))

    def update(layers: Any, batch: list[Array]) -> tuple[Any, None]:
        return jax.tree.map(lambda x, d: x - ETA * d, layers, jax.grad(loss)(layers, *batch)), None

    @jax.jit
    def run(layers: Any, data: list[Array], epochs: int) -> Any:
        return lax.fori_loop(0, epochs, lambda _, own: lax.scan(update, own, data)[0], layers)

    return lambda epochs: [np.vstack([theta, w]) for w, theta in run(first, batches, epochs)]
