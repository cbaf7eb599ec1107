"""What the Snakefile and its scripts need: launching, running a job, and publishing."""
