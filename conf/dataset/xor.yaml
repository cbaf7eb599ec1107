# @package datasets.xor
# The truth table of XOR.
title: {en: XOR, zh: 异或}
about:
  en: "Four rows: 1 if the two inputs differ. No straight line separates the classes."
  zh: 四个样本：两个输入取值不同则输出 1。没有直线能分开两类。
builtin: xor
scale: none
textbook: true
