# @package _global_
# One, two and three hidden layers with about as many weights, on two spirals.
defaults:
  - override /variant: []
  - override /dataset: [spirals]

question:
  en: With the same number of weights, do more hidden layers learn two spirals better?
  zh: 权重数相同时，更多的隐层能更好地学会双螺旋吗？
comparisons:
  - {by: solved, against: one_layer}
  - {by: held_out, against: one_layer}
variants:
  one_layer:
    title: {en: one hidden layer, zh: 单隐层}
    rule: adam
    hidden: [120]
  two_layers:
    title: {en: two hidden layers, zh: 两个隐层}
    rule: adam
    hidden: [20, 20]
  three_layers:
    title: {en: three hidden layers, zh: 三个隐层}
    rule: adam
    hidden: [14, 14, 14]
activation: tanh
loss: cross_entropy
eta: 0.003
batch_size: 32
reduction: mean
seeds: 30
max_epochs: 3000
goal_mse: 0.005
race: false
figures: [success, curves, solved, held_out, boundaries]
