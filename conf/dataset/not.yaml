# @package datasets.not
# The truth table of NOT.
title: {en: NOT, zh: 非}
about:
  en: The opposite of its one input.
  zh: 与唯一的输入相反。
builtin: not
scale: none
textbook: true
