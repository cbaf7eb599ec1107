# @package datasets.rings
# One class inside a ring of the other.
title: {en: Rings, zh: 同心环}
about:
  en: One class inside the other, so the boundary must close round it.
  zh: 一类被另一类包围，边界必须闭合。
builtin: rings
protocol: none
textbook: true
