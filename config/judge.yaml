# The judge `meaning`, as it comes in the package (docs/meaning.md).
#   snakemake results/models/judge/meaning --configfile config/judge.yaml --cores 1
scenario: judge
datasets: [wikilarge]
systems: []
released: false

judge:
  revision: a150876415327c80daeff35ca6f68f5ed8cf5c24
  pairs: [data/judge/pairs.tsv]
  labelled: [data/judge/train.tsv]
  valid: data/judge/valid.tsv
