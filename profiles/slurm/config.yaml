# snakemake --profile profiles/slurm ...; see docs/cluster.md.
executor: slurm
jobs: 100
max-threads: 4
latency-wait: 60

# Megabytes and minutes. The plan caps the size of a training job, so one figure fits all.
set-resources:
  prepare: {mem_mb: 3000, runtime: 15}
  train: {mem_mb: 3500, runtime: 120}
  evaluate: {mem_mb: 3500, runtime: 30}
  plot: {mem_mb: 2000, runtime: 15}
  report: {mem_mb: 2000, runtime: 15}
