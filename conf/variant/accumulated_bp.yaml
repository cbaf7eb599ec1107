# @package variants.accumulated_bp
# Gradient descent with one update an epoch.
rule: gradient
batch_size: full
