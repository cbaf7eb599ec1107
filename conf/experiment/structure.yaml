# @package _global_
# Digits with little training data: full, local and shared connections.
defaults:
  - override /variant: []
  - override /dataset: [digits]

question:
  en: With only 100 training digits, do local connections and shared weights generalise better?
  zh: 只有 100 个训练样本时，局部连接与权共享的泛化能力更好吗？
datasets:
  digits: {train_rows: 100}
variants:  # each has 144 hidden units
  full: {hidden: [144]}
  local: {connections: local, hidden: []}
  shared: {connections: shared, hidden: []}
activation: relu
eta: 0.02
seeds: 10
max_epochs: 500
goal_mse: 0.001
early_stopping: false
figures: [held_out, curves, filters]
