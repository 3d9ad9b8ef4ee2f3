# Paper-size models on wiki-union, a real corpus a quarter of WikiLarge's size (docs/data.md).
# The schedule is cut to about an hour on a CPU, so no model converges.
scenario: wiki-union, short schedule
datasets: [wiki-union]
vocabulary: {max_size: 8000}

pretrain: {epochs: 6, patience: 3, pairs_per_epoch: 15000, valid_pairs: 300, length_buckets: true}
sae: {epochs: 1, pairs_per_epoch: 6000, valid_pairs: 300, length_buckets: true}
lm: {epochs: 2, pairs_per_epoch: 6000, valid_pairs: 300, length_buckets: true}
lexical: {epochs: 1, pairs_per_epoch: 6000, valid_pairs: 300, length_buckets: true}
reinforce: {pairs_per_epoch: 320, valid_pairs: 128, length_buckets: true}
