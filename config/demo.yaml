# Every rule in a few minutes, with no network: small models on a generated corpus.
# Its scores show that the pipeline learns. They say nothing about real text.
scenario: demo
datasets: [demo]
corpora:
  demo:
    generated: {train: 12000, valid: 300, test: 300, references: 4}

model: {embedding_size: 64, hidden_size: 96, layers: 1, dropout: 0.1}
pretrain: {epochs: 4, learning_rate: 0.005, length_buckets: true}
sae: &small
  embedding_size: 48
  hidden_size: 64
  layers: 1
  epochs: 3
  pairs_per_epoch: 6400
  learning_rate: 0.01
  length_buckets: true
lexical: *small
lm: {embedding_size: 48, hidden_size: 64, epochs: 3, pairs_per_epoch: 8000, length_buckets: true}
reinforce:
  prefix_start: 6 # the sentences are short, and most choices come in their first words
  prefix_end: 0
  learning_rate: 0.03
  pairs_per_epoch: 1600
  length_buckets: true
