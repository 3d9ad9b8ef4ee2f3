# The packaged model's second round: real pairs that the judge passes, then the reward
# (docs/packaged.md). It goes on from a copy of the first round's model, in the folder round-1.
scenario: packaged-2
datasets: [mixed]
systems: [EncDecA, DRESS]
released: false

corpora:
  mixed:
    remark: a slice of wiki-union, and pairs written by a language model
    train:
      - {file: catalog:wiki-union-3/valid.txt, format: parlai, tokenized: true}
      - {file: data/generated-pairs/news.tsv, columns: &two {complex: 1, simple: 2}}
      - {file: data/generated-pairs/encyclopedia.tsv, columns: *two}
      - {file: data/generated-pairs/official.tsv, columns: *two}
      - {file: data/generated-pairs/long-sentences.tsv, columns: *two}
    valid: asset_valid
    test: asset_test
    further_tests: {turkcorpus: turkcorpus_test}
    further_valid: {turkcorpus: turkcorpus_valid}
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

precision: bf16
# The generated pairs vary too little to teach the controls, so they are learned here, and fast.
policy: {start_from: round-1, name: T5-base, control_rate: 30}
controls: {enabled: true}

pretrain:
  learning_rate: 0.0007
  batch_size: 8
  epochs: 3
  patience: 3
  pairs_per_epoch: 560
  valid_pairs: 64
  length_buckets: true
