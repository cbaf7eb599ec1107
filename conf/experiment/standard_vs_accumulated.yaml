# @package _global_
# Standard against accumulated BP, in epochs and in updates (Zhou's exercise 5.5).
defaults:
  - override /variant: [standard_bp, accumulated_bp]
  - override /dataset: [watermelon, watermelon_coded]

question:
  en: Is it better to update after every row, or once an epoch?
  zh: 标准 BP 与累积 BP：每个样本更新一次好，还是每轮更新一次好？
comparisons:
  - {by: speed, against: accumulated_bp}
  - {by: updates}
figures: [speed, curves, solved, updates, race, held_out, network]
