"""bp against scikit-learn, PyTorch, FANN and JAX, on the same work and one core."""
