# @package datasets.spirals
# Two interleaved spirals.
title: {en: Two spirals, zh: 双螺旋}
about:
  en: Two classes that wind round each other two and a half times.
  zh: 两类样本相互缠绕两圈半。
builtin: spirals
train_rows: 300
textbook: true
