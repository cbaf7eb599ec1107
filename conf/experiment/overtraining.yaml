# @package _global_
# Error against epochs and hidden units, with early stopping and weight decay as remedies.
defaults:
  - override /variant: []
  - override /dataset: [sine]

question:
  en: When does a network start to learn the noise, and what prevents it?
  zh: 网络何时开始学习噪声？怎样防止过拟合？
comparisons:
  - {by: overtraining, against: no_remedy}
datasets:
  sine: {train_rows: 30, folds: 10}
variants:
  no_remedy:
    title: {en: plain training, zh: 普通训练}
    rule: rprop
  early_stopping:
    title: {en: early stopping, zh: 早停}
    rule: rprop
    early_stopping: true
    patience: 200
  weight_decay:
    title: {en: weight decay, zh: 权重衰减}
    rule: rprop
    weight_decay: 0.001
sweep:
  hidden: [[1], [3], [10], [30]]
activation: tanh
batch_size: full
validation_fraction: 0.4
seeds: 10
max_epochs: 20000
goal_mse: 0
figures: [validation, sweep, fit]
