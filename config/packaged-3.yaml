# The packaged model's last round: graded rewrites, then the reward (docs/packaged.md).
# It goes on from a copy of the second round's model, in the folder round-2.
scenario: packaged-3
datasets: [graded]
systems: [EncDecA, DRESS]
released: false

corpora:
  graded:
    remark: pairs written by a language model
    train:
      - {file: data/generated-pairs/graded.tsv, columns: &two {complex: 1, simple: 2}}
      - {file: data/generated-pairs/long-sentences.tsv, columns: *two}
    split: {valid: 0.02, test: 0.005}
    further_tests: {asset: asset_test, turkcorpus: turkcorpus_test}
    further_valid: {asset: asset_valid, turkcorpus: turkcorpus_valid}
    exclude: [asset_valid, asset_test]
    overlap: 0.8
data: {max_tokens: 100}

precision: bf16
policy: {start_from: round-2, name: T5-base, control_rate: 15}
controls: {enabled: true}

pretrain:
  learning_rate: 0.0006
  batch_size: 8
  epochs: 5
  patience: 5
  pairs_per_epoch: 520
  length_buckets: true

reward: {simplicity: 1.0, beta: 0.5, relevance: 0, fluency: 0, meaning: 0.5}
reinforce:
  optimizer: adam
  learning_rate: 0.0001
  baseline: samples
  samples: 4
  batch_size: 4
  prefix_start: 0
  prefix_end: 0
  epochs_per_prefix: 1
  pairs_per_epoch: 200
  valid_pairs: 24
  length_buckets: true
