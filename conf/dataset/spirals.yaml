# @package datasets.spirals
# Two interleaved spirals.
builtin: spirals
train_rows: 300
textbook: true
