# @package variants.standard_bp
# Gradient descent with an update after every row.
title: {en: standard BP, zh: 标准 BP}
rule: gradient
