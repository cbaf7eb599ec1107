# @package datasets.iris
# Fisher's irises: three species from four measurements.
title: {en: Iris, zh: 鸢尾花}
about:
  en: 150 flowers of three species, by four measurements. Two of the species overlap.
  zh: 150 朵花，三个品种，四项测量值。其中两个品种略有重叠。
builtin: iris
