# @package variants.standard_bp
# Gradient descent with an update after every row.
rule: gradient
