# A small instruction-tuned model, as it comes and after a short tuning (docs/pretrained.md).
scenario: decoder-only
datasets: [generated]
systems: [EncDecA]
released: false

corpora:
  generated:
    remark: trained on pairs that a language model wrote, and tested on ASSET
    train:
      - {file: data/generated-pairs/encyclopedia.tsv, columns: &two {complex: 1, simple: 2}}
      - {file: data/generated-pairs/news.tsv, columns: *two}
      - {file: data/generated-pairs/reference-science.tsv, columns: *two}
    valid: asset_valid
    test: asset_test
    overlap: 0.8

precision: bf16 # fp32 is faster on a processor that lacks it
policy:
  model: HuggingFaceTB/SmolLM2-360M-Instruct
  revision: a10cc1512eabd3dde888204e902eca88bddb4951
  name: SmolLM2
  lora_rank: 16
pretrain:
  learning_rate: 0.0005
  batch_size: 8
  epochs: 2
  patience: 2
  pairs_per_epoch: 320
  valid_pairs: 48
  length_buckets: true
