# @package _global_
# Perceptron, linear, sigmoid and softmax units side by side, on two classes and on three.
defaults:
  - override /variant: [perceptron]
  - override /dataset: [watermelon_alpha, iris]

question:
  en: With no hidden layer, does the kind of output unit matter?
  zh: 没有隐层时，输出单元的种类重要吗？
variants:
  linear_unit: {output: linear, loss: squared}
  sigmoid_unit: {output: sigmoid, loss: cross_entropy}
  softmax: {output: softmax, loss: cross_entropy}
hidden: []
eta: 0.02
seeds: 30
max_epochs: 1000
goal_mse: 0
early_stopping: false
figures: [held_out, boundaries, curves, outputs, confusion, network]
