# The experiment of Zhang and Lapata (2017). Edit this file, or put only what differs in a
# scenario file and give it with --configfile. Each value is marked with where it comes from:
# [paper], [code] for the authors' released code where the paper is silent, or neither for ours.
# A list in the place of one value makes a sweep (docs/reruns.md).

scenario: null # the name on every table; null takes the scenario file's
datasets: [newsela, wikismall, wikilarge] # names from config/catalog.yaml or from `corpora`
corpora: {} # your own data (docs/data.md)
newsela:
  path: null # Newsela is licensed: name your copy, or its block is left out
systems: [EncDecA, DRESS, DRESS-LS] # those to train; [] trains nothing
released: true # also score the outputs that other systems' authors released
outputs: {} # your own system's files, as {MySystem: {wikilarge: output.txt}}
seeds: [1] # everything is trained once for each; tables then show mean ± deviation
vary: together # a sweep tries every combination; in_turn changes one setting at a time

extensions: # your own code, as {name: {use: "file.py:Name", option: value}} (docs/extensions.md)
  rewards: {}
  metrics: {}
  policies: {}
  systems: {}
  taggers: {}
  judges: {}

downloads:
  catalog: null # a further catalog file, laid over config/catalog.yaml
data:
  max_tokens: 80 # [code] drop training pairs with a longer side
align:
  embeddings: null # a sentence-embedding model to help align documents (docs/alignment.md)
  threshold: 0.3 # the least score of a link between sentences
  document_similarity: 0.25 # documents less alike than this do not belong together
anonymize:
  tagger: auto # stanza, huggingface, rules or none; auto is stanza for the paper's data, else rules
  language: en # Stanza's
  model: null # the tagger's model, by name or folder
  released: false # use the authors' anonymised files for WikiSmall and WikiLarge
  misc: null # whether MISC is a type; null is yes, except in WikiLarge, as in the authors' files
vocabulary:
  rare_count: 3 # [paper] words seen this often or less become UNK
  max_size: null # keep at most so many words a side
select: # which training pairs a policy learns from; these keep all (docs/pretrained.md)
  copies: 1.0 # the share to keep of pairs whose sides are the same
  min_overlap: 0.0 # the least share of a target's content words that its source has too
  min_length: 0.0 # the least tokens of a target for each of its source
  max_length: null # and the most
  ungarbled: false # true drops targets whose accents or dashes were decoded twice
  faultless: false # true drops pairs that the guard on meaning would stop
  judges: {} # the least score from each judge, as {meaning: 0.5} (docs/meaning.md)
controls: # tokens that ask for a length, similarity, word rank and number of sentences
  enabled: false
  unset_share: 0.1 # of training pairs get none, and of the others lack each one
  search_pairs: 300 # validation sentences on which their values are chosen
  min_bleu: 0.0 # in that search, each point of BLEU below this costs a point of SARI
  fixed: {} # values that are not searched, as {test set: {sentences: 2}}

precision: fp32 # or bf16, for training's large products (docs/speed.md)
model: # EncDecA, which is also DRESS's policy
  embedding_size: 300 # [paper]
  hidden_size: 256 # [paper]
  layers: 2 # [paper]
  dropout: 0.2 # [paper]
  init_range: 0.1 # [paper] weights start uniform in ±0.1
  input_feeding: true # [code] each step also reads the last step's attentional state
  glove: auto # [paper] a GloVe file, or null for random rows; auto: 840B for the paper's data at 300
  freeze_glove: true # [code] rows found in GloVe do not learn
policy: # a pretrained model in place of `model` (docs/pretrained.md)
  kind: null # lstm, seq2seq, decoder_only or one of `extensions`; null follows `model`
  model: null # a name on Hugging Face, such as google-t5/t5-small, or a folder
  revision: null # a commit of that name; null is the latest when it is first fetched
  name: null # in tables and paths; null is the last part of `model`
  lora_rank: 32 # null tunes every weight
  dropout: true # the model's own; false is faster
  plain_controls: false # true makes the controls mere tokens, which other engines can run too
  control_rate: 1.0 # the controls' vectors learn at so many times pretrain's rate
  start_from: null # a model's folder, or packaged: go on training that (docs/packaged.md)
  prompt: null # of a decoder-only model, with {source} for the sentence; null is our own

pretrain: # Adam
  learning_rate: 0.001 # [paper]
  clip_norm: 5.0 # [paper]
  batch_size: 32 # [code]
  epochs: 30 # [code] at most
  patience: 1 # [code] stop after so many epochs without a better validation perplexity
  pairs_per_epoch: null # shorter epochs, which go on through the data; null is one full pass
  valid_pairs: null # validate on so many, evenly spaced; null is all
  length_buckets: false # [code] true batches sentences of like length, which is faster

sae: # the auto-encoder behind the relevance reward; keys as under model and pretrain
  embedding_size: 256 # [code]
  hidden_size: 256 # [code]
  layers: 2 # [code]
  dropout: 0.2 # [code]
  init_range: 0.1 # [code]
  learning_rate: 0.001 # [code]
  clip_norm: 5.0 # [code]
  batch_size: 32 # [code]
  epochs: 30 # [code]
  patience: 1 # [code]
  pairs_per_epoch: null
  valid_pairs: null
  length_buckets: false

lm: # the language model behind the fluency reward; SGD
  embedding_size: 100 # [code]
  hidden_size: 200 # [code]
  layers: 1 # [code]
  dropout: 0.2 # [code]
  init_range: 0.1 # [code]
  learning_rate: 1.0 # [code]
  min_improvement: 0.001 # [code] after a smaller gain halve the rate each epoch; at the next, stop
  clip_norm: 5.0 # [code]
  batch_size: 20 # [code]
  epochs: 20 # [code]
  pairs_per_epoch: null
  valid_pairs: null
  length_buckets: false

lexical: # the lexical simplification model; Adam
  embedding_size: 300 # [paper]
  hidden_size: 256 # [paper]
  layers: 2 # [paper]
  dropout: 0.2 # [paper]
  init_range: 0.1 # [paper]
  first_step: true # [paper] false leaves an output's first word to the policy, as the code did
  learning_rate: 0.001 # [paper]
  clip_norm: 5.0 # [paper]
  batch_size: 32 # [code]
  epochs: 15 # [code]
  patience: 15 # [code] all epochs run, and the best is kept
  pairs_per_epoch: null
  valid_pairs: null
  length_buckets: false

reward: # any further key is the weight of a reward under `extensions`
  simplicity: 1.0 # [paper] λS
  relevance: 0.25 # [paper] λR
  fluency: 0.5 # [paper] λF
  beta: 0.1 # [paper] β, the share of SARI in simplicity; the rest is reverse SARI
  relevance_model: null # a sentence-embedding model, by name or folder, in place of `sae`
  fluency_model: null # a pretrained causal language model in place of `lm`

reinforce:
  optimizer: sgd # [paper] or adam
  learning_rate: 0.01 # [paper]
  prefix_start: 24 # [paper] L: so many reference words are given before sampling starts
  prefix_step: 3 # [paper] L falls by this much
  epochs_per_prefix: 2 # [paper] after so many epochs
  prefix_end: 3 # [paper] the last L that is trained; the code went on to 0
  clip_norm: 5.0 # [code]
  batch_size: 16 # [code]
  seed: null # another seed for this stage alone
  baseline: learned # [paper] or greedy, the greedy output's reward; or samples, the others' mean
  samples: 1 # [code] episodes for each source
  drift_penalty: 0.0 # taken off the reward for each nat of KL from the policy as it started
  skip_copies: false # [paper] true leaves out the pairs whose target repeats its source
  by_likelihood: false # true is a control: the same steps, with every word given and no reward
  pairs_per_epoch: null
  valid_pairs: null
  length_buckets: false

decode:
  eta: 0.1 # [paper] η, the lexical model's share in DRESS-LS
  mix: linear # [paper] mix probabilities; `log` mixes their logarithms, as the code did
  beam_size: 1 # [code] 1 is greedy search
  length_penalty: 0.0 # a beam's candidates are ranked by log-probability / length ** this
  max_length_ratio: 1.5 # [code] an output stops once it is so much longer than its source
  unk_offset: auto # copy UNK by this step's attention (0) or the next's (1); auto tries both
  shortlist: null # an LSTM writes only so many commonest words, and its source's (docs/speed.md)
  int8: false # an LSTM's products are in 8 bits, on a CPU

phrases: # PBMT-R, Hybrid and SBMT-SARI, if `systems` names them (docs/phrases.md)
  max_words: 4 # on either side of a rule
  min_count: 2 # a pair of phrases that is seen less often is no rule
  options: 8 # the commonest targets of each source phrase
  lm_order: 3
  beam_size: 10
  tuning_pairs: 500 # of the validation set, drawn by the seed
  tuning_rounds: 6
  paraphrases: catalog:ppdb-lexical/ppdb-xl.txt # SBMT-SARI: lines of a word and its paraphrases
  complexity: catalog:word-complexity/lexicon.tsv # SBMT-SARI: lines of word<TAB>rating
  ppdb: null # SBMT-SARI: a file of PPDB 1.0 or 2.0, which may be gzipped
  parser: en_core_web_sm # Hybrid: an installed spaCy model, or its folder
  parsed_pairs: 20000 # Hybrid learns its splits and deletions from at most so many

judge: # tunes a judge of meaning, if it is given files; config/judge.yaml does (docs/meaning.md)
  model: cross-encoder/nli-deberta-v3-xsmall # an entailment model, by name or folder
  revision: null
  labelled: [] # files of source<TAB>output<TAB>sound, doubtful or false
  valid: null # one more, whose sources are not trained on
  held_out: [] # yet more, such as a test, which are read only to keep their sources out too
  edits: [] # files of source<TAB>sound edits<TAB>wrong edits, each as old=>new | old=>new
  pairs: [] # files of source<TAB>faithful rewrite, which rules break
  by_rule: 3600 # so many examples are made from those, half of them sound
  lora_rank: 16
  shrink: 0.7 # the share of the tuning that is kept at the end
  false_alarms: 0.1 # this share of the sound outputs in `valid` then scores under 0.5
  learning_rate: 0.0006 # of Adam; it falls in equal steps
  clip_norm: 1.0
  batch_size: 16
  epochs: 5 # all run, and the last is kept
  pairs_per_epoch: 3200 # so each of the packaged judge's examples is seen about once
  valid_pairs: null
  length_buckets: true

evaluate:
  metrics: [bleu, fkgl, sari] # the columns of Table 1: ours, or yours from extensions.metrics
  resamples: 1000 # of the paired bootstrap
  seed: 12345 # of its draws
  baseline: null # the system that the others are tested against; null is DRESS-LS
  against: [] # up to 3 systems to beat, which makes the table `gains`
  guard: false # add a row for the last system with the guard of `dress simplify`
  judge: null # meaning makes that judge a part of the models' guard (docs/simplify.md)
  doubt: 0.5 # it refuses a rewrite that scores less
  plain_words: null # a file of hard<TAB>plain lines for the models to carry, or packaged
  easse_check: false # also score with EASSE, if you have installed it, and compare
report:
  examples: # the sentences of Table 3
    indices: [] # test lines, from 0; with none, `count` are drawn with `seed`
    count: 2
    seed: 1
  ratings: {} # human ratings for Table 2, as {dataset: file} (docs/ratings.md)
  tables: {} # for your paper, as {name: {rows: [DRESS], bold: true}} (docs/results.md)

device: auto # cpu or cuda; auto takes a GPU if there is one that works
jobs_per_gpu: 1 # without Slurm: how many jobs may use one GPU at once
checkpoints:
  minutes: 5 # between a training's checkpoints
cluster: # for --profile slurm (docs/cluster.md); null leaves the choice to Slurm
  account: null # the account to charge
  partition: null # for jobs without a GPU
  gpu_partition: null # for jobs with one
  max_minutes: null # the longest that a job may ask for
  allow_cpu: false # let a job that was given a GPU but cannot use it go on with the CPU
