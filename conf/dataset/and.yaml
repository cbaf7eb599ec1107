# @package datasets.and
# The truth table of AND.
builtin: and
scale: none
textbook: true
