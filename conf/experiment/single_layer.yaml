# @package _global_
# Perceptron, linear, sigmoid and softmax units side by side, on two classes and on three.
defaults:
  - override /variant: [perceptron]
  - override /dataset: [watermelon_alpha, iris]

question:
  en: With no hidden layer, does the kind of output unit matter?
  zh: 没有隐层时，输出单元的种类重要吗？
comparisons:
  - {by: held_out, against: linear_unit}
variants:
  linear_unit:
    title: {en: the linear unit, zh: 线性单元}
    output: linear
    loss: squared
  sigmoid_unit:
    title: {en: the sigmoid unit, zh: sigmoid 单元}
    output: sigmoid
    loss: cross_entropy
  softmax:
    title: {en: softmax units, zh: softmax 单元}
    output: softmax
    loss: cross_entropy
hidden: []
eta: 0.02
seeds: 30
max_epochs: 1000
goal_mse: 0
early_stopping: false
figures: [held_out, boundaries, curves, outputs, confusion, network]
