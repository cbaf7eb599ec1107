"""What is kept on disk: results, their cache keys, and saved models."""
