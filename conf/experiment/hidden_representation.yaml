# @package _global_
# XOR made separable by two hidden units, and the code that an 8-3-8 autoencoder finds.
defaults:
  - override /variant: [momentum]
  - override /dataset: [xor, one_of_eight]

question:
  en: What do hidden units learn to represent?
  zh: 隐层单元学到了怎样的表示？
comparisons:
  - {by: separation}
  - {by: code, datasets: [one_of_eight]}
datasets:
  xor:
    training: {hidden: [2]}
  one_of_eight:
    training: {hidden: [3]}
eta: 0.3
race: false
figures: [hidden_space, hidden_code, boundaries, curves, network]
