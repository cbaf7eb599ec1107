"""One training job: its splits, its runs and their scores."""
