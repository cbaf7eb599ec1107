# @package _global_
# Full, local and shared connections, and pooling, on digits that move and digits that do not.
defaults:
  - override /variant: []
  - override /dataset: [offset_digits, digits]

question:
  en: With 320 training digits, do local connections, shared weights and pooling generalise better?
  zh: 只有 320 个训练样本时，局部连接、权共享和汇合能提高泛化能力吗？
comparisons:
  - {by: held_out, of: [shared], against: full}
  - {by: held_out, of: [local, unpooled, two_stages], against: full}
datasets:
  offset_digits: {train_rows: 320}
  digits: {train_rows: 320}
variants:
  full:
    title: {en: full connections, zh: 全连接}
    hidden: [64]
  local:
    title: {en: local connections, zh: 局部连接}
    connections: local
  unpooled:
    title: {en: shared weights alone, zh: 仅权共享}
    connections: shared
  shared:
    title: {en: shared weights with pooling, zh: 权共享加汇合}
    connections: shared
    filters: 16
    pool: 4
  two_stages:
    title: {en: two pooled stages, zh: 两级卷积与汇合}
    connections: shared
    window: [3, 2]
    filters: [16, 32]
    pool: 2
hidden: []
window: 5
activation: relu
eta: 0.02
seeds: 4
max_epochs: 100
goal_mse: 0
early_stopping: false
figures: [held_out, samples, curves, filters]
