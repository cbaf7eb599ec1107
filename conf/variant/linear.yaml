# @package variants.linear
# Regularised linear or logistic regression, which shows whether a hidden layer is worth having.
title: {en: the linear model, zh: 线性模型}
rule: rprop
hidden: []
eta: 0.05
connections: full
batch_size: full
reduction: mean
weight_decay: auto
early_stopping: false
goal_mse: 0
max_epochs: 300
