# @package variants.momentum
# Standard BP that carries on a share α of the last update.
rule: gradient
alpha: 0.9
