# @package datasets.two_valleys
# Ten points on a line, on which one sigmoid unit's error has two minima.
title: {en: Two valleys, zh: 两个谷底}
about:
  en: Ten points on a line, for one sigmoid unit. It has only a weight and a threshold, so its whole error can be drawn.
  zh: 直线上的十个点，用一个 sigmoid 单元学习。它只有一个权重和一个阈值，因此可以画出整个误差曲面。
builtin: two_valleys
scale: none
protocol: none
textbook: true
