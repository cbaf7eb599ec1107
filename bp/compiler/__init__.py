"""Compiles NumPy functions to machine code. It knows arrays and loops, and nothing of networks.

A function is called with `Symbol`s in place of arrays, which record a graph (symbols.py, graph.py).
The graph is cut into loops (fusion.py), and those are written as vector instructions (kernels.py,
products.py) in LLVM's language (ir.py). `Program` adds control flow, and jit.py has LLVM finish.
"""

from bp.compiler import functions  # noqa: F401  (it tells `Symbol` how to trace NumPy)
