# @package variants.rprop
# iRprop−: a step size for each weight, starting at η and steered by the gradient's sign.
title: {en: Rprop, zh: 弹性 BP}
rule: rprop
batch_size: full
