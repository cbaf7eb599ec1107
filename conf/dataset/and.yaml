# @package datasets.and
# The truth table of AND.
title: {en: AND, zh: 与}
about:
  en: 1 only if both inputs are 1.
  zh: 两个输入都为 1 时才为 1。
builtin: and
scale: none
textbook: true
