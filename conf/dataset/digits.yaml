# @package datasets.digits
# UCI handwritten digits, 8 × 8 pixels.
builtin: digits
image: [8, 8]
scale: shared
