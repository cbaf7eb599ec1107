# @package _global_
# One neuron learns AND, OR and NOT but not XOR; a hidden layer does, unless it is linear.
defaults:
  - override /variant: [perceptron]
  - override /dataset: [and, or, not, xor]

question:
  en: Which logic gates can one neuron learn, and what does a hidden layer add?
  zh: 单个神经元能学会哪些逻辑门？隐层又带来了什么？
comparisons:
  - {by: solved}
variants:
  perceptron:
    title: {en: one neuron, zh: 单个神经元（感知机）}
  sigmoid_hidden:
    title: {en: a sigmoid hidden layer, zh: sigmoid 隐层}
    hidden: [4]
  linear_hidden:
    title: {en: a linear hidden layer, zh: 线性隐层}
    hidden: [4]
    activation: identity
eta: 0.5
max_epochs: 20000
race: false
figures: [success, curves, boundaries, network]
