# Paper-size models on wiki-union, a real corpus a quarter of WikiLarge's size (docs/data.md).
# The schedule is cut to about an hour on a CPU, so no model converges and scores are low.
scenario: wiki-union, short schedule
datasets: [wiki-union]
vocabulary: {max_size: 8000}

pretrain: {epochs: 8, patience: 3, pairs_per_epoch: 18000, valid_pairs: 500, length_buckets: true}
sae: {epochs: 2, pairs_per_epoch: 8000, valid_pairs: 500, length_buckets: true}
lm: {epochs: 2, pairs_per_epoch: 15000, valid_pairs: 500, length_buckets: true}
lexical: {epochs: 2, pairs_per_epoch: 8000, valid_pairs: 500, length_buckets: true}
reinforce: {pairs_per_epoch: 640, valid_pairs: 300, length_buckets: true}
