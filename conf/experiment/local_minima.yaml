# @package _global_
# An error surface with two minima, how often XOR sticks, and what helps (Zhou's section 5.4).
defaults:
  - override /variant: [accumulated_bp, standard_bp, momentum]
  - override /dataset: [two_valleys, xor]

question:
  en: How often does training stick in a local minimum, and what gets it out?
  zh: 训练陷入局部极小的概率有多大？怎样才能跳出？
comparisons:
  - {by: minima}
  - {by: solved, of: [standard_bp, more_units], against: accumulated_bp, datasets: [xor]}
  - {by: restarts, of: [accumulated_bp]}
datasets:
  two_valleys:
    skip: [more_units]
    # Only the deeper valley goes below this goal.
    training: {hidden: [], init: 4, eta: 0.3, goal_mse: 0.25, max_epochs: 2000}
variants:
  standard_bp:
    title: {en: noisy per-row BP, zh: 带随机扰动的标准 BP}
  more_units:
    title: {en: four hidden units, zh: 四个隐层单元}
    batch_size: full
    hidden: [4]
hidden: [2]
eta: 0.5
seeds: 300
race: false
figures: [surface, success, final_errors, restarts, curves]
