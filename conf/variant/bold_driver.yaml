# @package variants.bold_driver
# Accumulated BP that speeds up while the error falls, and undoes a bad step.
title: {en: the bold driver, zh: 试探步长}
rule: bold_driver
batch_size: full
