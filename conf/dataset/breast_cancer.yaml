# @package datasets.breast_cancer
# UCI Wisconsin diagnostic breast cancer: two classes from 30 measurements.
builtin: breast_cancer
