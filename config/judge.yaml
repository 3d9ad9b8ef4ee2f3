# The judge `meaning`, as it comes in the package (docs/meaning.md).
#   snakemake results/models/judge/meaning --configfile config/judge.yaml --cores 1
scenario: judge
datasets: [wikilarge]
systems: []
released: false
precision: bf16

judge:
  revision: a150876415327c80daeff35ca6f68f5ed8cf5c24
  pairs:
    - data/generated-pairs/encyclopedia.tsv
    - data/generated-pairs/health-instructions.tsv
    - data/generated-pairs/law-government.tsv
    - data/generated-pairs/long-sentences.tsv
    - data/generated-pairs/news-features.tsv
    - data/generated-pairs/news.tsv
    - data/generated-pairs/official.tsv
    - data/generated-pairs/reference-science.tsv
  labelled: [data/judge/train.tsv]
  edits: [data/judge/edits.tsv]
  valid: data/judge/valid.tsv
  held_out: [data/judge/test.tsv, data/judge/lexical.tsv]
