# @package _global_
# One, two and three hidden layers with about as many weights, on two spirals.
defaults:
  - override /variant: []
  - override /dataset: [spirals]

question:
  en: With the same number of weights, do more hidden layers learn two spirals better?
  zh: 权重数相同时，更多的隐层能更好地学会双螺旋吗？
variants:
  one_layer: {rule: adam, hidden: [120]}
  two_layers: {rule: adam, hidden: [20, 20]}
  three_layers: {rule: adam, hidden: [14, 14, 14]}
activation: tanh
loss: cross_entropy
eta: 0.003
batch_size: 32
reduction: mean
seeds: 30
max_epochs: 3000
goal_mse: 0.005
race: false
figures: [curves, solved, held_out, boundaries]
