"""The task in eager PyTorch, with autograd."""

from typing import Any

import numpy as np
import torch
from torch.nn import functional

from benchmarks.convolution.task import BATCH, ETA, Matrices, Task, Trainer

#: How images lie in memory.
FORMS = ("contiguous_format", "channels_last")
VERSION = torch.__version__


def prepare(task: Task, start: Matrices, dtype: Any, form: str) -> Trainer:
    images, targets = (torch.from_numpy(each.astype(dtype)) for each in task.data())
    layout, side = getattr(torch, form), task.window
    batches = list(zip(images[:, None].split(BATCH), targets.argmax(1).split(BATCH), strict=True))

    def trainer(epochs: int) -> Matrices:
        matrices = [torch.tensor(each.astype(dtype)) for each in start]
        weights = [
            each[1:]
            .reshape(side, side, -1, each.shape[1])
            .permute(3, 2, 0, 1)
            .clone(memory_format=layout)
            for each in matrices[:-1]
        ]
        weights, biases = [*weights, matrices[-1][1:].clone()], [-each[0] for each in matrices]
        parameters = [each.requires_grad_() for each in (*weights, *biases)]
        for x, labels in batches * epochs:
            for w, bias in zip(weights[:-1], biases, strict=False):
                # Pooling first gives the same result, and leaves ReLU fewer numbers.
                x = functional.max_pool2d(functional.conv2d(x, w, bias), task.pool).relu()
            net = torch.addmm(biases[-1], x.permute(0, 2, 3, 1).flatten(1), weights[-1])
            gradient = torch.autograd.grad(
                functional.cross_entropy(net, labels, reduction="sum"), parameters
            )
            with torch.no_grad():
                torch._foreach_add_(parameters, gradient, alpha=-ETA)
        flat = [*(w.permute(2, 3, 1, 0).flatten(0, 2) for w in weights[:-1]), weights[-1]]
        return [np.vstack([-b.detach(), w.detach()]) for w, b in zip(flat, biases, strict=True)]

    return trainer
