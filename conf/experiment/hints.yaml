# @package _global_
# Digits with little training data: no hint, shifted virtual examples, and an invariance penalty.
defaults:
  - override /variant: []
  - override /dataset: [digits]

question:
  en: With only 100 training digits, does it help to know that a shifted digit is the same digit?
  zh: 只有 100 个训练样本时，“平移不改变类别”这一提示有帮助吗？
datasets:
  digits: {train_rows: 100}
variants:
  no_hint: {hint: none}
  virtual_examples: {hint: virtual}
  penalty: {hint: penalty}
hidden: [64]
activation: relu
eta: 0.02
seeds: 10
max_epochs: 200
goal_mse: 0
early_stopping: false
figures: [held_out, curves, confusion]
