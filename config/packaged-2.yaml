# The packaged model's second round, on the generated pairs (docs/packaged.md).
# It goes on from a copy of the first round's model, in the folder round-1.
scenario: packaged-2
datasets: [generated]
systems: [EncDecA] # add DRESS for reinforcement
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
controls:
  enabled: true
  search_pairs: 8 # every value is fixed, so this only checks that the model runs
  fixed:
    # The default was chosen by labels of its rewrites, and the others by SARI.
    generated: {length: 0.95, similarity: 0.9, word_rank: 0.85, sentences: 2}
    generated.asset: &bold {length: 0.9, similarity: 0.65, word_rank: 0.8, sentences: 2}
    generated.turkcorpus: *bold
evaluate: {judge: meaning, doubt: 0.7}

pretrain:
  batch_size: 8
  epochs: 5
  patience: 5
  pairs_per_epoch: 800
  valid_pairs: 80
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
