# @package datasets.or
# The truth table of OR.
builtin: or
scale: none
textbook: true
