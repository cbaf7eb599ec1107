# @package datasets.sine
# y = sin 6x plus noise: 25 rows to train on and 100 to test.
builtin: sine
train_rows: 25
textbook: true
