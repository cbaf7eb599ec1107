# @package variants.perceptron
# One threshold unit per output, corrected after each mistake.
rule: perceptron
hidden: []
output: step
loss: squared
connections: full
weight_decay: 0.0
