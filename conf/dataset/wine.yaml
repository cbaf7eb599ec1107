# @package datasets.wine
# UCI wine: three cultivars from 13 measurements.
builtin: wine
