# @package datasets.watermelon_coded
# Watermelon data 3.0 as answers to exercise 5.5 often code it: 1, 2, 3, unscaled.
title: {en: "Watermelon 3.0, coded", zh: 西瓜数据集 3.0（数值编码）}
about:
  en: The 17 melons with each attribute's categories as 1, 2 and 3 in a single input, and nothing scaled.
  zh: 同样的 17 个西瓜，但每个离散属性只用一个输入，取值编为 1、2、3，且不做缩放。
file: data/watermelon3.csv
scale: none
textbook: true
codes:
  色泽: [浅白, 青绿, 乌黑]
  根蒂: [蜷缩, 稍蜷, 硬挺]
  敲声: [清脆, 浊响, 沉闷]
  纹理: [模糊, 稍糊, 清晰]
  脐部: [凹陷, 稍凹, 平坦]
  触感: [硬滑, 软粘]
