# @package datasets.watermelon
# Zhou's watermelon data 3.0: six categories, density and sugar. Linearly separable.
title: {en: Watermelon 3.0, zh: 西瓜数据集 3.0}
about:
  en: 17 melons with all eight attributes, each category an input of its own. A plane separates them.
  zh: 17 个西瓜的全部 8 个属性，每个离散取值各作一个输入。线性可分。
file: data/watermelon3.csv
textbook: true
