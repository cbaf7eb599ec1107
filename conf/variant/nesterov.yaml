# @package variants.nesterov
# Momentum that takes the gradient where the weights are about to be.
rule: nesterov
alpha: 0.9
