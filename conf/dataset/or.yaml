# @package datasets.or
# The truth table of OR.
title: {en: OR, zh: 或}
about:
  en: 1 if either input is 1.
  zh: 任一输入为 1 时即为 1。
builtin: or
scale: none
textbook: true
