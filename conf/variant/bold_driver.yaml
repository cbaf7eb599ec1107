# @package variants.bold_driver
# Accumulated BP that speeds up while the error falls, and undoes a bad step.
rule: bold_driver
batch_size: full
