# The packaged model's first round, which teaches T5-base the controls (docs/packaged.md).
scenario: packaged-1
datasets: [mixed]
systems: [EncDecA]
released: false

corpora:
  mixed:
    remark: a slice of wiki-union, and pairs written by a language model
    train:
      - {file: catalog:wiki-union-3/valid.txt, format: parlai, tokenized: true}
      - {file: data/generated-pairs/graded.tsv, columns: {complex: 1, simple: 2}}
    valid: asset_valid
    test: asset_test
    exclude: [turkcorpus_valid, turkcorpus_test]
    overlap: 0.8
data: {max_tokens: 100}
select:
  copies: 0.1
  min_overlap: 0.4
  min_length: 0.35
  max_length: 1.4
  ungarbled: true
  faultless: true
  judges: {meaning: 0.6}

policy:
  model: google-t5/t5-base
  revision: a9723ea7f1b39c1eae772870f3b547bf6ef7e6c1
  name: T5-base
  dropout: false
  plain_controls: true
  control_rate: 30
controls: {enabled: true}

pretrain:
  batch_size: 8
  epochs: 3
  patience: 3
  pairs_per_epoch: 640
  valid_pairs: 32
  length_buckets: true
