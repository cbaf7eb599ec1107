# @package variants.perceptron
# One threshold unit per output, corrected after each mistake.
title: {en: the perceptron, zh: 感知机}
rule: perceptron
hidden: []
output: step
loss: squared
connections: full
weight_decay: 0.0
