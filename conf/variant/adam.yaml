# @package variants.adam
# Adam on mini-batches, with Kingma and Ba's constants.
title: {en: Adam, zh: Adam}
rule: adam
eta: 0.001
batch_size: 32
reduction: mean
