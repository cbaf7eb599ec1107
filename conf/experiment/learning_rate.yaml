# @package _global_
# A learning rate that is too small, right and too large (Zhou's exercise 5.4).
defaults:
  - override /variant: [standard_bp]
  - override /dataset: [watermelon]

question:
  en: How does the learning rate η affect training?
  zh: 学习率 η 的取值如何影响训练？
comparisons:
  - {by: setting}
sweep:
  eta: [0.001, 0.01, 0.1, 1, 10, 100]
max_epochs: 10000
race: false
figures: [sweep, curves]
