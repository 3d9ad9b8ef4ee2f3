# What `dvc repro` runs. Plain Snakemake reads this file only if you give it as --configfile.
configfile: config/config.yaml # or a scenario, such as config/demo.yaml
targets: all # or one path, such as results/tables/table1.tex

# Settings here lie over the scenario; null leaves one as it is. `dvc exp run -S reward.beta=0.2`
# sets one that is listed, and `-S +model.dropout=0.3` adds any other.
seeds: null
reward:
  simplicity: null
  relevance: null
  fluency: null
  beta: null
decode:
  eta: null
  beam_size: null
