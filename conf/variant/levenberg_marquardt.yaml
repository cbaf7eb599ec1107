# @package variants.levenberg_marquardt
# Damped Gauss–Newton steps, as in MATLAB's trainlm: few epochs, each of them dear.
title: {en: Levenberg–Marquardt, zh: LM 算法}
rule: levenberg_marquardt
mu: 0.001
batch_size: full
loss: squared
