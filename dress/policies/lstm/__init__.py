"""The paper's encoder-decoder as a policy."""
