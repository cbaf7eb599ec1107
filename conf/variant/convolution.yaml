# @package variants.convolution
# A small convolutional network for a table of pixels, with layers suited to the image's size.
title: {en: the convolutional network, zh: 卷积网络}
rule: annealed_adam
connections: shared
activation: relu
eta: 0.01
batch_size: 32
reduction: mean
early_stopping: false
goal_mse: 0
