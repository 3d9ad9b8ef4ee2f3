# The packaged model's first round: T5-base on the generated pairs (docs/packaged.md).
scenario: packaged-1
datasets: [generated]
systems: [EncDecA]
released: false

corpora:
  generated:
    remark: pairs written by a language model
    train:
      - {file: data/generated-pairs/encyclopedia.tsv, columns: &two {complex: 1, simple: 2}}
      - {file: data/generated-pairs/health-instructions.tsv, columns: *two}
      - {file: data/generated-pairs/law-government.tsv, columns: *two}
      - {file: data/generated-pairs/long-sentences.tsv, columns: *two}
      - {file: data/generated-pairs/news.tsv, columns: *two}
      - {file: data/generated-pairs/news-features.tsv, columns: *two}
      - {file: data/generated-pairs/official.tsv, columns: *two}
      - {file: data/generated-pairs/reference-science.tsv, columns: *two}
    split: {valid: 0.02, test: 0.01}
    further_tests: {asset: asset_test}
    further_valid: {asset: asset_valid}
    exclude: [asset_valid, asset_test]
    overlap: 0.8
data: {max_tokens: 100}

precision: bf16
policy:
  model: google-t5/t5-base
  revision: a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1
  name: T5-base
  dropout: false
  plain_controls: true
controls: {enabled: true}

pretrain:
  batch_size: 8
  epochs: 8
  patience: 8
  pairs_per_epoch: 1040
  valid_pairs: 100
  length_buckets: true
