"""The book's maths in plain NumPy, with the symbols and equation numbers of Zhou's chapter 5.

These functions run as they stand, and training compiles the very same ones. Arrays have a row for
each example. Start with backprop.py.
"""
