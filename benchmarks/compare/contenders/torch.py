"""PyTorch without autograd, whose bookkeeping would cost more than networks this small."""

from collections.abc import Sequence

import torch
from torch import Tensor

from benchmarks.compare.contender import Peer, Trained, Trainer
from benchmarks.compare.workloads import Layer, Workload

# slope(error, y) = error · y(1 − y), in one kernel.
slope = torch.ops.aten.sigmoid_backward.default


def prepare(workload: Workload) -> Trainer:
    inputs, targets = map(torch.from_numpy, workload.data)
    start = [array[0] for layer in workload.starting_layers() for array in layer]

    def batches(order: Tensor | slice) -> list[tuple[Tensor, Tensor]]:
        parts = (torch.split(array[order], workload.batch) for array in (inputs, targets))
        return list(zip(*parts, strict=True))

    in_order = batches(slice(None))

    @torch.inference_mode()
    def trainer(epochs: int) -> Trained:
        parameters, done, solved = [torch.tensor(array) for array in start], 0, False
        while done < epochs and not solved:
            rows = batches(torch.randperm(len(inputs))) if workload.shuffle else in_order
            errors = [_update(parameters, x, y, workload.eta) for x, y in rows]
            if workload.goal_mse:
                solved = torch.cat(errors).square_().mean().item() < workload.goal_mse
            done += 1
        arrays = [tensor.numpy()[None] for tensor in parameters]
        return Trained(done, [Layer(*arrays[:2]), Layer(*arrays[2:])])

    return trainer


def _update(parameters: Sequence[Tensor], inputs: Tensor, targets: Tensor, eta: float) -> Tensor:
    """Learn from one batch, and return its errors."""
    v, hidden_biases, w, output_biases = parameters
    hidden = torch.addmm(hidden_biases, inputs, v).sigmoid_()
    outputs = torch.addmm(output_biases, hidden, w).sigmoid_()
    errors = targets - outputs
    g = slope(errors, outputs)
    e = slope(g @ w.T, hidden)
    w.addmm_(hidden.T, g, alpha=eta)
    output_biases.add_(g.sum(0), alpha=eta)
    v.addmm_(inputs.T, e, alpha=eta)
    hidden_biases.add_(e.sum(0), alpha=eta)
    return errors


CONTENDER = Peer(
    "PyTorch",
    prepare,
    version=torch.__version__,
    method="Eager, in inference mode, with the gradient written out and updates in place.",
)
