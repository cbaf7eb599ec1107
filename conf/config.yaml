# Every key can be overridden on the command line; docs/configuration.md explains each.
defaults:
  - _self_
  - variant: [perceptron, standard_bp, accumulated_bp, momentum, adaptive_eta]
  - dataset: [xor, watermelon, watermelon_alpha]
  - experiment: null

# The report
name: null            # its folder in reports/; by default the experiment's or the table's name
language: en
question: null
comparisons: []       # those that answer the question; by default, which variant to use
playground: false     # open the page with the player, for a live class
figures:              # in this order; those that do not apply to a data set are left out
  [sweep, speed, held_out, samples, curves, solved, operations, importance, calibration,
   validation, race, boundaries, fit, filters, confusion, residuals, network, outputs, eta]
figure_formats: [svg] # of the files in figures/: svg, png and pdf
race: true            # also compare the rules each at its own best η
race_etas: [0.03, 0.1, 0.3, 1, 3, 10, 30]
sweep: {}

# Your own table, and overrides of what the reader guesses about it
table: null
target: []
header: null
task: null
ignore: []
keep: []
categorical: []
sheet: null
encoding: null
transpose: false
date_order: null
image: null           # [height, width], if the inputs are pixels
group: null           # the column of subjects, or none
time: null            # the column that orders the rows, or none
test: null            # a second file to test on

# How rows are held out, for data sets that do not say
protocol: auto
folds: null
train_rows: null

# Training. Variants inherit these keys. They are the textbook's values: on other tables, keys
# that neither the command line nor the experiment sets are suited to the table instead.
seed: 0
seeds: 100

hidden: [5]
activation: sigmoid
output: auto
loss: squared
init: glorot
weights: null
thresholds: null
connections: full
window: 3
stride: 1
filters: 4
pool: 1

eta: 0.1
batch_size: 1
reduction: sum
shuffle: true
weight_decay: 0.0
ensemble: 1
hint: none
hint_weight: 0.1

max_epochs: 50000
goal_mse: 0.001
early_stopping: false
patience: 50
validation_fraction: null
