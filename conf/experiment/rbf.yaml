# @package _global_
# A radial-basis network trained by BP, beside a sigmoid one, on XOR (Zhou's exercise 5.7).
defaults:
  - override /variant: []
  - override /dataset: [xor]

question:
  en: Can a radial-basis network learn XOR, and how does it compare with a sigmoid one?
  zh: RBF 网络能解决异或问题吗？它与 sigmoid 网络相比如何？
comparisons:
  - {by: solved, figure: boundaries}
  - {by: speed, against: sigmoid}
variants:
  rbf:
    title: {en: the RBF network, zh: RBF 网络}
    activation: rbf
    output: linear
  sigmoid:
    title: {en: the sigmoid network, zh: sigmoid 网络}
hidden: [4]
race_etas: [0.03, 0.1, 0.2, 0.3, 1, 3, 10, 30]
figures: [boundaries, speed, success, curves, race, hidden_code]
