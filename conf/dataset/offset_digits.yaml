# @package datasets.offset_digits
# The 8 × 8 digits, each at a random place in a larger frame.
title: {en: Offset digits, zh: 偏移的手写数字}
about:
  en: The handwritten digits, each put at a random place in a larger frame.
  zh: 同样的手写数字，但每个都放在较大画面中的随机位置。
builtin: offset_digits
image: [12, 12]
