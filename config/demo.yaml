# Every rule in a few minutes, with no network: small models on a generated corpus.
# Its scores show that the pipeline learns. They say nothing about real text.
scenario: demo
datasets: [demo]
corpora:
  demo:
    generated: {train: 12000, valid: 300, test: 300, references: 4}

model: {embedding_size: 64, hidden_size: 96, layers: 1, dropout: 0.1}
pretrain: {epochs: 6, learning_rate: 0.005, length_buckets: true}
sae:
  {embedding_size: 48, hidden_size: 96, layers: 1, epochs: 2, learning_rate: 0.005, length_buckets: true}
lm: {embedding_size: 48, hidden_size: 64, epochs: 3, length_buckets: true}
lexical:
  {embedding_size: 48, hidden_size: 64, layers: 1, epochs: 2, learning_rate: 0.005, length_buckets: true}
reinforce: {pairs_per_epoch: 1600, length_buckets: true}
