# @package variants.rprop
# iRprop−: a step size for each weight, starting at η and steered by the gradient's sign.
rule: rprop
batch_size: full
