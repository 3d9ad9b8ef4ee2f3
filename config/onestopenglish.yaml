# From raw articles to Table 1: OneStopEnglish's advanced and elementary levels are aligned,
# split by document and trained on. This checks the plumbing; so few pairs train no good LSTM.
# The corpus is by Vajjala and Lučić (2018), CC BY-SA 4.0. docs/data.md says where to put it.
scenario: onestopenglish
datasets: [onestopenglish]
corpora:
  onestopenglish:
    title: OneStopEnglish
    remark: OneStopEnglish's pairs are aligned automatically, and too few to train on well
    complex: $DRESS_DATA/corpora/onestopenglish/Texts-SeparatedByReadingLevel/Adv-Txt
    simple: $DRESS_DATA/corpora/onestopenglish/Texts-SeparatedByReadingLevel/Ele-Txt
    complex_suffix: -adv.txt
    simple_suffix: -ele.txt

model: {embedding_size: 64, hidden_size: 96, layers: 1}
pretrain: {epochs: 10, patience: 2, learning_rate: 0.005, length_buckets: true}
sae: {embedding_size: 48, hidden_size: 64, layers: 1, epochs: 2, length_buckets: true}
lm: {embedding_size: 48, hidden_size: 64, epochs: 3, length_buckets: true}
lexical: {embedding_size: 48, hidden_size: 64, layers: 1, epochs: 2, length_buckets: true}
reinforce: {epochs_per_prefix: 1, pairs_per_epoch: 320, valid_pairs: 100, length_buckets: true}
