# @package _global_
# Digits: softmax with cross-entropy against sigmoid outputs with squared error.
defaults:
  - override /variant: []
  - override /dataset: [digits]

question:
  en: For ten classes, is softmax with cross-entropy better than sigmoids with squared error?
  zh: 对十类问题，softmax 加交叉熵是否优于 sigmoid 加平方误差？
variants:
  softmax_entropy: {output: softmax, loss: cross_entropy}
  sigmoid_squared: {output: sigmoid, loss: squared}
hidden: [32]
eta: 0.1
seeds: 20
max_epochs: 500
goal_mse: 0.002
early_stopping: false
figures: [curves, solved, held_out, confusion]
