# @package variants.accumulated_bp
# Gradient descent with one update an epoch.
title: {en: accumulated BP, zh: 累积 BP}
rule: gradient
batch_size: full
