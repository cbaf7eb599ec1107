scheduler: greedy
# A result's path is a hash of all that it depends on, so dates and code changes add nothing.
rerun-triggers: [params]
# bp-lab holds an operating-system lock, which cannot outlive a killed run.
nolock: true
rerun-incomplete: true
