# Snakemake reads this on every run, on a laptop and on a cluster.
rerun-triggers: [mtime] # an artifact's path holds its key, which covers settings, code and inputs
rerun-incomplete: true
nolock: true # each job takes its own lock, which does not outlive a killed run
scheduler: greedy
cores: all
