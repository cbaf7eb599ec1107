"""The rules' fixed constants, apart from Numba so that the plan and the report can read them."""

RPROP_GROW, RPROP_SHRINK, RPROP_LEAST, RPROP_MOST = 1.2, 0.5, 1e-12, 50.0
ADAM_BETA1, ADAM_BETA2, ADAM_EPSILON = 0.9, 0.999, 1e-8
BOLD_GROW, BOLD_SHRINK, BOLD_TOLERANCE = 1.05, 0.7, 1.04
# `eta=auto` tries these multiples of a typical η.
ETA_FACTORS = (0.1, 0.3, 1.0, 3.0, 10.0)
