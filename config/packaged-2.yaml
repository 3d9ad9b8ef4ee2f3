# The packaged model's second round, on the generated pairs (docs/packaged.md).
# It goes on from a copy of the first round's model, in the folder round-1.
scenario: packaged-2
datasets: [generated]
systems: [EncDecA]
released: false

corpora:
  generated:
    remark: pairs written by a language model
    train:
      - {file: data/generated-pairs/encyclopedia.tsv, columns: &two {complex: 1, simple: 2}}
      - {file: data/generated-pairs/graded.tsv, columns: *two}
      - {file: data/generated-pairs/health-instructions.tsv, columns: *two}
      - {file: data/generated-pairs/law-government.tsv, columns: *two}
      - {file: data/generated-pairs/long-sentences.tsv, columns: *two}
      - {file: data/generated-pairs/news.tsv, columns: *two}
      - {file: data/generated-pairs/news-features.tsv, columns: *two}
      - {file: data/generated-pairs/official.tsv, columns: *two}
      - {file: data/generated-pairs/reference-science.tsv, columns: *two}
    split: {valid: 0.01, test: 0.002}
    further_tests: {asset: asset_test, turkcorpus: turkcorpus_test}
    further_valid: {asset: asset_valid, turkcorpus: turkcorpus_valid}
    exclude: [asset_valid, asset_test]
    overlap: 0.8
data: {max_tokens: 100}

policy: {start_from: round-1, name: T5-base, control_rate: 10}
controls: {enabled: true}

pretrain:
  batch_size: 8
  epochs: 5
  patience: 5
  pairs_per_epoch: 800
  valid_pairs: 80
  length_buckets: true
