# @package _global_
# No hint, shifted virtual examples, and an invariance penalty, on digits that move and that do not.
defaults:
  - override /variant: []
  - override /dataset: [offset_digits, digits]

question:
  en: With 320 training digits, does it help to know that a shifted digit is the same digit?
  zh: 只有 320 个训练样本时，“平移不改变类别”这一提示有帮助吗？
comparisons:
  - {by: held_out, against: no_hint}
datasets:
  offset_digits: {train_rows: 320, image: [10, 10]}
  digits: {train_rows: 320}
variants:
  no_hint:
    title: {en: no hint, zh: 无提示}
    hint: none
  virtual_examples:
    title: {en: virtual examples, zh: 虚拟样本}
    hint: virtual
  penalty:
    title: {en: the invariance penalty, zh: 不变性惩罚}
    hint: penalty
hidden: [32]
activation: tanh
eta: 0.02
seeds: 5
max_epochs: 150
goal_mse: 0
early_stopping: false
figures: [held_out, samples, curves]
