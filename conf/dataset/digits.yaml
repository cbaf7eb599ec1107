# @package datasets.digits
# UCI handwritten digits, 8 × 8 pixels.
title: {en: Centred digits, zh: 居中的手写数字}
about:
  en: 1,797 handwritten digits of 8 × 8 pixels, each in the middle of its frame.
  zh: 1,797 个 8 × 8 像素的手写数字，每个都位于画面中央。
builtin: digits
image: [8, 8]
