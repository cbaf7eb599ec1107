# @package datasets.watermelon_alpha
# Watermelon data 3.0α: density and sugar alone. Not linearly separable.
file: data/watermelon3.csv
ignore: [色泽, 根蒂, 敲声, 纹理, 脐部, 触感]
textbook: true
