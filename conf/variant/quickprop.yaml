# @package variants.quickprop
# Fahlman's accumulated rule, which jumps to the lowest point of a parabola for each weight.
rule: quickprop
mu: 1.75
batch_size: full
