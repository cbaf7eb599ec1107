# @package _global_
# The sine fit as training goes on, and what each hidden unit contributes.
defaults:
  - override /variant: [standard_bp]
  - override /dataset: [sine]

question:
  en: How do a few hidden units build a sine curve?
  zh: 几个隐层单元是如何拼出一条正弦曲线的？
comparisons:
  - {by: contributions}
hidden: [3]
eta: 0.05
max_epochs: 2000
goal_mse: 0
figures: [contributions, fit, curves, held_out, residuals, network]
