# @package datasets.watermelon_alpha
# Watermelon data 3.0α: density and sugar alone. Not linearly separable.
title: {en: Watermelon 3.0α, zh: 西瓜数据集 3.0α}
about:
  en: The 17 melons by density and sugar alone. No straight line separates them.
  zh: 同样的 17 个西瓜，只用密度和含糖率。线性不可分。
file: data/watermelon3.csv
ignore: [色泽, 根蒂, 敲声, 纹理, 脐部, 触感]
textbook: true
