# @package variants.recommended
# The best that bp-lab can do unaided: an average of regularised networks, fitted on all rows.
title: {en: the recommended network, zh: 推荐网络}
rule: annealed_adam
activation: relu
eta: 0.015
connections: full
batch_size: 32
reduction: mean
weight_decay: auto
ensemble: 4
early_stopping: false
goal_mse: 0
