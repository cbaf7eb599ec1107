# @package variants.nesterov
# Momentum that takes the gradient where the weights are about to be.
title: {en: Nesterov momentum, zh: Nesterov 动量}
rule: nesterov
alpha: 0.9
