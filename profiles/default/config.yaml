# Snakemake reads this on every run, on a laptop and on a cluster.
rerun-triggers: [mtime] # an artifact's path holds its key, which covers settings, code and inputs
# Outputs appear by one rename, so one that exists is whole. rerun-incomplete would train it again,
# and Snakemake then skips the missing jobs behind an ancient() input and still exits with 0.
ignore-incomplete: true
nolock: true # each job takes its own lock, which does not outlive a killed run
scheduler: greedy
cores: all
