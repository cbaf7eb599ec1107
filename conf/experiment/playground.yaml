# @package _global_
# For a live class: choose the data, the rule, η and the hidden size, and watch the network learn.
defaults:
  - override /variant: [standard_bp, accumulated_bp, momentum, adaptive_eta]
  - override /dataset: [xor, rings, watermelon_alpha]

question:
  en: What do the rule, η and the number of hidden units change?
  zh: 规则、η 和隐层单元数各会带来什么变化？
playground: true
comparisons:
  - {by: speed, figure: sweep}
datasets:
  watermelon_alpha: {protocol: none}
sweep:
  eta: [0.03, 0.3, 3]
  hidden: [[1], [2], [4], [8]]
seeds: 40
max_epochs: 10000
goal_mse: 0.005
figures: [sweep]
