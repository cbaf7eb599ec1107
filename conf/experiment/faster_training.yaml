# @package _global_
# Every rule, from plain descent to Levenberg–Marquardt, on a classification and a curve fit.
defaults:
  - override /variant:
      [standard_bp, accumulated_bp, momentum, nesterov, adaptive_eta, bold_driver, rprop, quickprop,
       rmsprop, adam, levenberg_marquardt]
  - override /dataset: [iris, sine]

question:
  en: Which rule reaches a low training error with the least work?
  zh: 哪种规则能以最少的运算达到很低的训练误差？
comparisons:
  - {by: speed}
datasets:
  iris:
    textbook: true
    protocol: none
    training: {goal_mse: 0.005}
  sine:
    train_rows: 50
    folds: 1
    training: {goal_mse: 0.1, activation: tanh}
eta: 0.01
seeds: 30
max_epochs: 5000
race_etas: [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3]
figures: [speed, operations, solved, curves, race]
