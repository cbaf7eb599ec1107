# @package datasets.one_of_eight
# The eight patterns of an 8-3-8 autoencoder: the target repeats the input.
title: {en: 8-3-8 autoencoder, zh: 8-3-8 自编码器}
about:
  en: Eight rows with one input switched on. The outputs must repeat the inputs, through a narrow hidden layer.
  zh: 八个样本各有一个输入为 1。输出须经过很窄的隐层重现输入。
builtin: one_of_eight
scale: none
protocol: none
textbook: true
