# @package datasets.xor
# The truth table of XOR.
builtin: xor
scale: none
textbook: true
