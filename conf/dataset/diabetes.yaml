# @package datasets.diabetes
# Efron and others' diabetes data: a regression on ten measurements.
title: {en: Diabetes, zh: 糖尿病}
about:
  en: "A regression: the course of the disease in 442 patients, from ten measurements."
  zh: 回归问题：由 10 项测量值预测 442 名患者的病情进展。
builtin: diabetes
