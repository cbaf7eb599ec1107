"""Lays a network out in a workspace of cells, and chooses between the two layouts.

A workspace holds, in order: the slots (weights and arrays of their shape), the gauges, a tile of
rows with every layer's outputs and errors, spare room, and small data staged lane by lane.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from bp.arrays import Floats, Indices
from bp.engine.network import ABSENT, Network
from bp.engine.records import ACTIVATIONS, GAUGES, LAYER, Map, Wiring
from bp.engine.vector import CACHE_LINE, LANES, REGISTER

# Tiles are as tall as the first- and second-level caches allow.
TILE_ROWS = {1: 64, LANES: 4}
MAX_STAGED_BYTES = 16 << 20


@dataclass(frozen=True)
class Layout:
    lanes: int
    slots: int
    cells: int
    wiring: Wiring
    dummies: Indices

    def workspace(self) -> Floats:
        """The cells, with a second axis if they have lanes. They start on a cache line."""
        size = self.cells * self.lanes
        memory = np.zeros(size + CACHE_LINE)
        start = -memory.__array_interface__["data"][0] // memory.itemsize % CACHE_LINE
        workspace = memory[start : start + size].reshape((-1, LANES) if self.lanes > 1 else -1)
        workspace[self.dummies] = -1.0
        return workspace

    def slots_of(self, workspace: Floats) -> Floats:
        return workspace[: self.wiring.map.gauges].reshape(self.slots, -1, self.lanes)


@lru_cache(maxsize=16)
def lay_out(network: Network, lanes: int, slots: int, copies: int, rows: int) -> Layout:
    """`rows` counts a network's training and validation rows."""
    reach = REGISTER if lanes == 1 else 1

    def padded(count: int) -> int:
        return -(-count // reach) * reach

    def pitch_for(count: int) -> int:
        # An odd number of cache lines spreads a column over all the cache's sets.
        return padded(count) | reach if lanes == 1 else count

    layers, places = [], []
    source, row, slot = reach - 1, reach + padded(network.sizes[0]), 0
    output_unit = "identity" if network.output == "linear" else network.output
    names = [network.activation] * (len(network.sizes) - 2) + [output_unit]
    for (height, units), name in zip(network.shapes, names, strict=True):
        output, pitch = row + reach, pitch_for(units)
        error = output + padded(units)
        code = ACTIVATIONS.index(name)
        layers.append((height - 1, units, code, source, output, error, slot, pitch))
        places.append((slot + pitch * np.arange(height)[:, None] + np.arange(units)).ravel())
        source, row, slot = output - 1, error + padded(units), slot + height * pitch
    slot += reach * pitch  # transposing reads whole squares, past the last row
    row_pitch = pitch_for(row + network.sizes[-1])
    tile_rows = max(1, min(TILE_ROWS[lanes] // copies, rows))
    tile = slots * slot + padded(GAUGES)
    spare = tile + tile_rows * copies * row_pitch
    spare_pitch = pitch_for(max(network.sizes[1:-1], default=0))
    spare_size = padded(max(network.sizes[2:], default=0)) * spare_pitch
    end = spare + max(spare_size, network.free_parameters if network.windows else 0)
    staged_size = rows * (copies * network.sizes[0] + network.sizes[-1])
    stage = lanes > 1 and 8 * lanes * staged_size <= MAX_STAGED_BYTES
    where = Map(
        slot=slot,
        gauges=slots * slot,
        tile=tile,
        tile_rows=tile_rows,
        pitch=row_pitch,
        inputs=reach,
        target=row,
        spare=spare,
        spare_pitch=spare_pitch,
        staged=end * stage,
    )

    table, cells = np.array(layers, LAYER), np.concatenate(places)
    wiring = Wiring(where, table, cells, *_free_cells(network, cells))
    dummies = tile + row_pitch * np.arange(tile_rows * copies)[:, None] + table["source"]
    return Layout(lanes, slots, end + staged_size * stage, wiring, dummies.ravel())


def _free_cells(network: Network, places: Indices) -> tuple[Indices, Indices]:
    """The cells of the weights that decay, and the links of a windowed layer."""
    decays = np.ones(network.size, bool)
    for matrix in network.matrices(decays):
        matrix[0] = False
    if network.windows is None:
        return places[decays], np.empty((0, 2), np.int64)
    ties = network.ties
    free, firsts = np.unique(ties, return_index=True)
    firsts = firsts[(free != ABSENT) & decays[firsts]]
    linked = np.flatnonzero(network.matrices(ties)[0] != ABSENT)
    return places[firsts], np.column_stack([places[linked], ties[linked]])


def nanoseconds_per_row(network: Network, lanes: int, batch: int) -> float:
    """A rough cost of training one block on one row. It steers scheduling, never results."""
    if lanes > 1:
        spill = 1.0 if network.size < 200 else 1.5 if network.size < 2000 else 4.0
        return 30 + spill * (3.2 * network.size + 10 * sum(network.sizes[1:]))
    vectors = sum(height * -(-units // REGISTER) for height, units in network.shapes)
    if batch < 4:
        return 25 * len(network.sizes) + 0.9 * vectors
    return 5 * len(network.sizes) + 0.4 * vectors
