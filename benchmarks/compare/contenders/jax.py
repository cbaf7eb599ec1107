"""JAX, with the whole run of all the seeds as one compiled program."""

import os
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax

from benchmarks.compare.contender import Peer, Trained, Trainer
from benchmarks.compare.workloads import Layer, Workload

# XLA compiles a loop into one function only if it is small, and otherwise dispatches each step.
# Raising the limit makes per-row updates up to five times as fast; unrolling adds nothing.
os.environ["XLA_FLAGS"] = (
    "--xla_backend_extra_options=xla_cpu_small_while_loop_byte_threshold=1000000000"
    " --xla_cpu_prefer_vector_width=512"
)
jax.config.update("jax_enable_x64", True)  # type: ignore[no-untyped-call]
jax.config.update("jax_platforms", "cpu")  # type: ignore[no-untyped-call]

TINY_LAYER = 8
WITHOUT_KERNEL_LIBRARY = {"xla_cpu_experimental_ynn_fusion_type": ""}

Parameters = list[tuple[Array, Array]]
Batch = tuple[Array, ...]
Product = Callable[[Array, Array], Array]


class State(NamedTuple):
    """All but `epoch` have a first axis over the networks."""

    epoch: Array
    parameters: Parameters
    epochs: Array
    running: Array


def prepare(workload: Workload) -> Trainer:
    data = jax.device_put(tuple(workload.data))
    start = jax.device_put([tuple(layer) for layer in workload.starting_layers()])
    # Whichever form measured faster on each workload.
    if workload.hidden <= TINY_LAYER and (workload.accumulated or workload.seeds == 1):
        run = jax.jit(partial(_train, workload, _fusible), compiler_options=WITHOUT_KERNEL_LIBRARY)
    else:
        run = jax.jit(partial(_train, workload, jnp.matmul))

    def trainer(epochs: int) -> Trained:
        end = jax.device_get(run(start, data, epochs))
        return Trained(int(end.epochs.sum()), [Layer(*layer) for layer in end.parameters])

    return trainer


def _fusible(rows: Array, weights: Array) -> Array:
    """`rows @ weights`, in a form that XLA merges with the operations around it."""
    return (rows[:, :, None] * weights).sum(axis=1)


def _train(
    workload: Workload, product: Product, start: Parameters, data: Batch, max_epochs: Array
) -> State:
    epoch_of_all = jax.vmap(partial(_epoch, workload, product), in_axes=(0, None))

    def advance(state: State) -> State:
        rows = _shuffled(data, state.epoch) if workload.shuffle else data
        parameters, mse = epoch_of_all(state.parameters, rows)
        running = state.running
        if workload.goal_mse:
            keep_if_stopped = partial(jax.vmap(jnp.where), running)
            parameters = jax.tree.map(keep_if_stopped, parameters, state.parameters)
            running &= mse >= workload.goal_mse
        return State(state.epoch + 1, parameters, state.epochs + state.running, running)

    def unfinished(state: State) -> Array:
        return (state.epoch < max_epochs) & state.running.any()

    epochs, running = jnp.zeros(workload.seeds, int), jnp.ones(workload.seeds, bool)
    return lax.while_loop(unfinished, advance, State(jnp.array(0), start, epochs, running))


def _shuffled(data: Batch, epoch: Array) -> Batch:
    order = jax.random.permutation(jax.random.key(epoch), len(data[0]))
    return tuple(array[order] for array in data)


def _epoch(
    workload: Workload, product: Product, parameters: Parameters, data: Batch
) -> tuple[Parameters, Array]:
    """One network's new parameters, and the MSE that it met on the way."""

    def update(carry: tuple[Parameters, Array], batch: Batch) -> tuple[Parameters, Array]:
        before, total = carry
        loss, gradient = jax.value_and_grad(_loss)(before, product, *batch)
        after = jax.tree.map(lambda value, slope: value - workload.eta * slope, before, gradient)
        return after, total + loss

    inputs, targets = data
    whole = len(inputs) - len(inputs) % workload.batch
    batches = tuple(array[:whole].reshape(-1, workload.batch, array.shape[1]) for array in data)
    carry = parameters, jnp.zeros(())
    carry, _ = lax.scan(lambda carry, batch: (update(carry, batch), None), carry, batches)
    if whole < len(inputs):
        carry = update(carry, (inputs[whole:], targets[whole:]))
    parameters, loss = carry
    return parameters, 2 * loss / targets.size


def _loss(parameters: Parameters, product: Product, inputs: Array, targets: Array) -> Array:
    outputs = inputs
    for weights, biases in parameters:
        outputs = jax.nn.sigmoid(product(outputs, weights) + biases)
    return 0.5 * jnp.sum((outputs - targets) ** 2)


CONTENDER = Peer(
    "JAX",
    prepare,
    compiles=True,
    version=jax.__version__,
    method="`jit` over the whole run, `scan` over batches and `vmap` over seeds, which share each "
    "epoch's order. XLA is told to compile loops whole and to use 512-bit vectors.",
)
