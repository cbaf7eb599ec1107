# @package datasets.diabetes
# Efron and others' diabetes data: a regression on ten measurements.
builtin: diabetes
