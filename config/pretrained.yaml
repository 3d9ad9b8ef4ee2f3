# T5-small with controls and DRESS's reward, on wiki-union (docs/pretrained.md).
scenario: pretrained
datasets: [wiki-union]
systems: [EncDecA, DRESS]

policy:
  model: google-t5/t5-small
  revision: df1b051c49625cf57a3d0d8d3863ed4d13564fe4
  name: T5
  dropout: false
select:
  copies: 0.05
  min_overlap: 0.4
  min_length: 0.3
  max_length: 1.6
  ungarbled: true
  faultless: true
controls:
  enabled: true
  search_pairs: 300
  min_bleu: 72
  fixed:
    # Splitting gains on ASSET's validation set, but a search that starts without it can miss that.
    wiki-union.asset: {sentences: 2}
    # HSplit has no validation set; these are typical of the training pairs that only split.
    wiki-union.hsplit: {length: 1.0, similarity: 0.95, word_rank: 1.0, sentences: 2}

pretrain:
  batch_size: 16
  epochs: 6
  patience: 6
  pairs_per_epoch: 4000
  valid_pairs: 300
  length_buckets: true

reward:
  relevance_model: sentence-transformers/all-MiniLM-L6-v2
  fluency_model: distilbert/distilgpt2
reinforce:
  optimizer: adam
  learning_rate: 0.0001
  baseline: samples
  samples: 4
  drift_penalty: 0.005
  batch_size: 8
  prefix_start: 0
  prefix_end: 0
  epochs_per_prefix: 4
  pairs_per_epoch: 480
  valid_pairs: 200
  length_buckets: true

evaluate:
  baseline: DRESS-LS (released)
  against: [DRESS-LS (released), ACCESS (released)]
  guard: true
