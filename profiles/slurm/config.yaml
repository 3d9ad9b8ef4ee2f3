# snakemake --profile slurm results/tables/table1.tex
# The account and partitions are under `cluster` in config/config.yaml (docs/cluster.md).
executor: slurm
jobs: 50 # queued or running at once
local-cores: 2 # for downloads, scores and tables, which stay on the login node
retries: 2 # with more memory and time; a training goes on from its checkpoint
keep-going: true # one dataset's failure does not stop the others
latency-wait: 60 # seconds until a node's files show on the login node

slurm-logdir: results/logs/slurm
slurm-init-seconds-before-status-checks: 5 # the wait grows by itself while no job ends
seconds-between-status-checks: 5
