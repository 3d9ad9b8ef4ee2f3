# The paper's three systems at the paper's size on wiki-union, a real corpus a quarter of
# WikiLarge's size (docs/data.md). The schedule fits 2 CPU cores (docs/study.md).
scenario: wiki-union
datasets: [wiki-union]
vocabulary: {max_size: 8000}

# An epoch is half a pass here, a quarter for the auto-encoder, and a whole one for `lm`.
pretrain: {epochs: 40, patience: 3, pairs_per_epoch: 36802, valid_pairs: 1000, length_buckets: true}
sae: {epochs: 8, patience: 2, pairs_per_epoch: 32000, valid_pairs: 500, length_buckets: true}
lm: {epochs: 6, valid_pairs: 1000, length_buckets: true}
lexical: {epochs: 6, patience: 2, pairs_per_epoch: 36802, valid_pairs: 1000, length_buckets: true}
reinforce: {skip_copies: true, pairs_per_epoch: 7000, valid_pairs: 1000, length_buckets: true}

# The paper's values come first and make the main tables; the others are scored on validation data.
decode: {eta: [0.1, 0.0, 0.3, 0.5], mix: [linear, log]}
