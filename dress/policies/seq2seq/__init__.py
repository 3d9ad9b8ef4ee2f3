"""A pretrained encoder-decoder as a policy."""
