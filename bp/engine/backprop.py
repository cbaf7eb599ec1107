"""Backpropagation over a tile of rows, with the equation numbers of Zhou's chapter 5.

For the book's one hidden layer, `below` holds x or b, and the weights are v or w. Thresholds are
the weights of a dummy input fixed at −1, so (5.12) and (5.14) are cases of (5.11) and (5.13).
"""

from bp.engine.activations import activate, times_slope
from bp.engine.cells import cell, constant, reach, set_cell
from bp.engine.products import Matrix, multiply, transposed
from bp.engine.records import DESCENT, Record, Wiring
from bp.engine.vector import Cells, inline, kernel


@inline
def forward(memory: Cells, wiring: Wiring, rows: int) -> None:
    """b_h = f(Σ_i v_ih x_i − γ_h), then ŷ_j = f(Σ_h w_hj b_h − θ_j).  (5.3)"""
    tile, pitch = memory + wiring.map.tile, wiring.map.pitch
    for index in range(len(wiring.layers)):
        layer = wiring.layers[index]
        below = Matrix(tile + layer.source, pitch, 1)
        weights = Matrix(memory + layer.weights, layer.pitch, 1)
        net = Matrix(tile + layer.output, pitch, 1)
        multiply(net, below, weights, (rows, 1 + layer.inputs, layer.units), False)
        for row in range(rows):
            activate(layer.activation, net.start + row * pitch, layer.units)


@inline
def output_error(row: Cells, y: Cells, layer: Record, entropy: bool) -> None:
    y_hat, g = row + layer.output, row + layer.error
    for j in range(0, layer.units, reach(row)):
        if entropy:
            g[j] = y[j] - y_hat[j]
        else:
            g[j] = times_slope(layer.activation, y_hat[j], y[j] - y_hat[j])  # (5.10)


@inline
def backward(memory: Cells, wiring: Wiring, rows: int) -> None:
    """e_h = b_h (1 − b_h) Σ_j w_hj g_j, layer by layer, before any weight moves.  (5.15)"""
    tile, pitch = memory + wiring.map.tile, wiring.map.pitch
    spare = Matrix(memory + wiring.map.spare, wiring.map.spare_pitch, 1)
    for index in range(len(wiring.layers) - 1, 0, -1):
        above, layer = wiring.layers[index], wiring.layers[index - 1]
        w = Matrix(memory + (above.weights + above.pitch), above.pitch, 1)
        w_transposed = transposed(w, layer.units, above.units, spare)
        g, sums = Matrix(tile + above.error, pitch, 1), Matrix(tile + layer.error, pitch, 1)
        multiply(sums, g, w_transposed, (rows, above.units, layer.units), False)
        for row in range(rows):
            b, e = tile + (row * pitch + layer.output), sums.start + row * pitch
            for h in range(0, layer.units, reach(e)):
                e[h] = times_slope(layer.activation, b[h], e[h])


@kernel
def accumulate(memory: Cells, wiring: Wiring, rows: int, add: bool) -> None:
    """Sum −∂E/∂w_hj = g_j b_h and −∂E/∂v_ih = e_h x_i over the rows.  (5.11), (5.13)"""
    tile, pitch = memory + wiring.map.tile, wiring.map.pitch
    for index in range(len(wiring.layers)):
        layer = wiring.layers[index]
        descent = Matrix(memory + (DESCENT * wiring.map.slot + layer.weights), layer.pitch, 1)
        below_transposed = Matrix(tile + layer.source, 1, pitch)
        errors = Matrix(tile + layer.error, pitch, 1)
        multiply(descent, below_transposed, errors, (1 + layer.inputs, rows, layer.units), add)


@kernel
def tie(memory: Cells, wiring: Wiring) -> None:
    """Connections that share a weight all get the sum of their descents; absent ones get none."""
    descent, totals = memory + DESCENT * wiring.map.slot, memory + wiring.map.spare
    links, layer = wiring.links, wiring.layers[0]
    for link in range(len(links)):
        set_cell(totals, links[link, 1], constant(totals, 0.0))
    for link in range(len(links)):
        place, free = links[link, 0], links[link, 1]
        set_cell(totals, free, cell(totals, free) + cell(descent, place))
    for place in range(0, (1 + layer.inputs) * layer.pitch, reach(descent)):
        descent[place] = 0.0
    for link in range(len(links)):
        set_cell(descent, links[link, 0], cell(totals, links[link, 1]))
