# @package variants.adaptive_eta
# Accumulated BP whose η grows by a when the error falls, and else shrinks by bη.
title: {en: adaptive η, zh: 自适应 η}
rule: adaptive
batch_size: full
raise_by: 0.05
lower_by: 0.5
