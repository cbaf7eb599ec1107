# @package variants.adam
# Adam on mini-batches, with Kingma and Ba's constants.
rule: adam
eta: 0.001
batch_size: 32
reduction: mean
