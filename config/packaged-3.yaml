# The packaged model's third round, with its controls and its check (docs/packaged.md).
# Give it after packaged-2.yaml. It goes on from a copy of that round's model, in the folder round-2.
scenario: packaged-3
seeds: [2] # for another draw of the pairs

policy: {start_from: round-2}
pretrain: {learning_rate: 0.0007, batch_size: 12, epochs: 3, patience: 3, pairs_per_epoch: 1200}

controls:
  search_pairs: 8 # every value is fixed, so this only checks that the model runs
  fixed:
    generated: &own {length: 0.95, similarity: 0.85, word_rank: 1.0, sentences: 2}
    generated.asset: *own
    generated.turkcorpus: {length: 1.0, similarity: 0.7, word_rank: 0.8, sentences: 2}
evaluate: {judge: meaning, doubt: 0.82, plain_words: packaged}

# These count only if `systems` has DRESS. The packaged model is not reinforced.
reward: {simplicity: 1.0, beta: 0.5, relevance: 0, fluency: 0, meaning: 0.5}
reinforce:
  optimizer: adam
  learning_rate: 0.0002
  baseline: samples
  samples: 4
  batch_size: 4
  prefix_start: 0
  prefix_end: 0
  epochs_per_prefix: 1
  pairs_per_epoch: 200
  valid_pairs: 24
  length_buckets: true
