"""From the jobs' results to statistics and a verdict."""
