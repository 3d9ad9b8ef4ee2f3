# The whole graph with models too small to learn much, for the tests.
scenario: tiny
datasets: [tiny]
corpora:
  tiny:
    generated: {train: 160, valid: 16, test: 16, references: 2}
vocabulary: {rare_count: 2}
model: {embedding_size: 16, hidden_size: 16, layers: 2}
pretrain: {epochs: 3, batch_size: 16, learning_rate: 0.02}
sae: {embedding_size: 8, hidden_size: 8, layers: 1, epochs: 2}
lm: {embedding_size: 8, hidden_size: 8, epochs: 2}
lexical: {embedding_size: 8, hidden_size: 8, layers: 1, epochs: 2}
reinforce: {prefix_start: 6, epochs_per_prefix: 1, pairs_per_epoch: 64}
evaluate: {resamples: 100}
