"""Times a small convolutional network beside JAX and PyTorch."""
