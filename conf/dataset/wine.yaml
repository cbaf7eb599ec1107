# @package datasets.wine
# UCI wine: three cultivars from 13 measurements.
title: {en: Wine, zh: 葡萄酒}
about:
  en: 178 wines of three cultivars, by 13 measurements. Planes separate them.
  zh: 178 种葡萄酒，三个品种，13 项测量值。线性可分。
builtin: wine
