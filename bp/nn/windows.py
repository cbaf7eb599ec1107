"""Where a square window falls on an image.

An image is one row of numbers: line by line, pixel by pixel, and channel by channel within a pixel.
A windowed layer's outputs are an image too, with a channel for each filter.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from bp.arrays import Indices


@dataclass(frozen=True)
class Windows:
    """`filters` units at each of the window's positions, which form a `grid`."""

    kind: Literal["local", "shared", "pool"]
    #: The height, width and channels of the image below.
    image: tuple[int, int, int]
    side: int
    stride: int
    grid: tuple[int, int]
    filters: int

    @property
    def output_image(self) -> tuple[int, int, int]:
        return (*self.grid, self.filters)

    @property
    def units(self) -> int:
        return math.prod(self.output_image)

    @property
    def fan_in(self) -> int:
        """How many inputs a unit sees. A pooling unit sees only its own channel."""
        return self.side**2 * (1 if self.kind == "pool" else self.image[2])

    @property
    def weight_shape(self) -> tuple[int, int]:
        columns = {"local": self.units, "shared": self.filters, "pool": 0}[self.kind]
        return (self.fan_in if columns else 0), columns

    def fits(self, inputs: int, units: int) -> bool:
        """Whether this can be a layer of so many units over so many inputs."""
        reach = [(count - 1) * self.stride + self.side for count in self.grid]
        positive = min(*self.image, *self.output_image, self.side, self.stride) > 0
        inside = reach[0] <= self.image[0] and reach[1] <= self.image[1]
        keeps_channels = self.kind != "pool" or self.filters == self.image[2]
        return (
            positive
            and inside
            and keeps_channels
            and (math.prod(self.image), self.units) == (inputs, units)
        )

    @cached_property
    def inputs(self) -> Indices:
        """Positions × pixels under the window × channels: the numbers of the inputs there."""
        numbers = np.arange(math.prod(self.image)).reshape(self.image)
        shape = self.side, self.side, self.image[2]
        views = np.lib.stride_tricks.sliding_window_view(numbers, shape)
        used = views[:: self.stride, :: self.stride][: self.grid[0], : self.grid[1]]
        return used.reshape(math.prod(self.grid), self.side**2, self.image[2])
