# What a shortlist and 8 bits cost, on a small LSTM that is trained on real text (docs/speed.md).
scenario: fast-search
datasets: [wiki-union]
systems: [EncDecA]
released: false
model: {embedding_size: 128, hidden_size: 128, layers: 1, dropout: 0.1}
pretrain: {epochs: 2, learning_rate: 0.004, valid_pairs: 500, length_buckets: true}
decode: {shortlist: [null, 4500], int8: [false, true]}
