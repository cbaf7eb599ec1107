# @package datasets.watermelon
# Zhou's watermelon data 3.0: six categories, density and sugar. Linearly separable.
file: data/watermelon3.csv
textbook: true
