# @package variants.rmsprop
# Mini-batches, with each weight's step divided by the recent size of its gradient.
title: {en: RMSprop, zh: RMSprop}
rule: rmsprop
beta: 0.9
eta: 0.001
batch_size: 32
reduction: mean
