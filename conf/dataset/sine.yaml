# @package datasets.sine
# y = sin 6x plus noise: 25 rows to train on and 100 to test.
title: {en: Noisy sine, zh: 带噪声的正弦}
about:
  en: "A regression: y = sin 6x plus noise, learnt from a few rows."
  zh: 回归问题：y = sin 6x 加噪声，只用少量样本训练。
builtin: sine
train_rows: 25
textbook: true
