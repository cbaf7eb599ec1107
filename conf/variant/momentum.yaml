# @package variants.momentum
# Standard BP that carries on a share α of the last update.
title: {en: momentum, zh: 动量}
rule: gradient
alpha: 0.9
