# @package _global_
# Rules that adapt η against standard BP, on two UCI sets (Zhou's exercise 5.6).
defaults:
  - override /variant: [standard_bp, adaptive_eta, bold_driver, rprop]
  - override /dataset: [iris, wine]

question:
  en: Does changing η during training make backpropagation converge faster?
  zh: 训练中动态调整学习率，能让 BP 算法收敛得更快吗？
comparisons:
  - {by: speed_as_set, against: standard_bp}
  - {by: speed, against: standard_bp}
datasets:
  iris: {textbook: true}
  wine: {textbook: true}
eta: 0.01
seeds: 50
max_epochs: 5000
goal_mse: 0.01
race_etas: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]
figures: [solved, eta, curves, speed, race, held_out]
