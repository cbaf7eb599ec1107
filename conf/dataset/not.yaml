# @package datasets.not
# The truth table of NOT.
builtin: not
scale: none
textbook: true
