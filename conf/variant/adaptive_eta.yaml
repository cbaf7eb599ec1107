# @package variants.adaptive_eta
# Accumulated BP whose η grows by a when the error falls, and else shrinks by bη.
rule: adaptive
batch_size: full
raise_by: 0.05
lower_by: 0.5
