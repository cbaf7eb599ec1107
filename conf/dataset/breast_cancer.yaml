# @package datasets.breast_cancer
# UCI Wisconsin diagnostic breast cancer: two classes from 30 measurements.
title: {en: Breast cancer, zh: 乳腺癌}
about:
  en: 569 tumours, benign or malignant, by 30 measurements.
  zh: 569 例肿瘤，良性或恶性，30 项测量值。
builtin: breast_cancer
