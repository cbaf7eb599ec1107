# @package _global_
# Digits: softmax with cross-entropy against sigmoid outputs with squared error.
defaults:
  - override /variant: []
  - override /dataset: [digits]

question:
  en: For ten classes, is softmax with cross-entropy better than sigmoids with squared error?
  zh: 对十类问题，softmax 加交叉熵是否优于 sigmoid 加平方误差？
comparisons:
  - {by: held_out, against: sigmoid_squared}
  - {by: speed, against: sigmoid_squared}
variants:
  softmax_entropy:
    title: {en: softmax with cross-entropy, zh: softmax 加交叉熵}
    output: softmax
    loss: cross_entropy
  sigmoid_squared:
    title: {en: sigmoids with squared error, zh: sigmoid 加平方误差}
    output: sigmoid
    loss: squared
hidden: [32]
eta: 0.1
seeds: 20
max_epochs: 500
goal_mse: 0.002
early_stopping: false
figures: [held_out, speed, curves, solved, confusion]
