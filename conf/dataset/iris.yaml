# @package datasets.iris
# Fisher's irises: three species from four measurements.
builtin: iris
