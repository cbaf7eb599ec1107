# @package variants.quickprop
# Fahlman's accumulated rule, which jumps to the lowest point of a parabola for each weight.
title: {en: Quickprop, zh: Quickprop}
rule: quickprop
mu: 1.75
batch_size: full
