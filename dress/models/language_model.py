"""The language model of simple sentences, which gives the fluency reward (equation 10)."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from dress.models.batch import Ids, Packed, pack, pad_targets, previous_words, to_device
from dress.models.output import OutputLayer
from dress.models.recurrent import Reader
from dress.models.stored import Network


class LanguageModel(Network):
    def __init__(self, words: int, **sizes: Any) -> None:
        super().__init__(words=words, **sizes)
        self.reader = Reader(words, **sizes)
        self.dropout = nn.Dropout(sizes["dropout"])
        self.output = OutputLayer(sizes["hidden_size"], words)

    def forward(self, sentences: Sequence[Ids]) -> tuple[Tensor, Tensor, Packed]:
        """Features (N, H), the words (N,) that they should predict, and where each word stands."""
        target = pad_targets(sentences, self.device)
        packed = pack(target)
        states, _ = self.reader.read(previous_words(target), packed)
        return self.dropout(states), target.ids[packed.rows, packed.steps], packed

    def surprisal(self, sentences: Sequence[Ids]) -> tuple[Tensor, int]:
        features, words, _ = self(sentences)
        return self.output.loss(features, words), len(words)

    def mean_log_probabilities(self, sentences: Sequence[Ids]) -> Tensor:
        """Per word, counting the final EOS. (B,)"""
        features, words, packed = self(sentences)
        surprisals = self.output.surprisals(features, words)  # (N,)
        totals = surprisals.new_zeros(len(sentences)).index_add_(0, packed.rows, surprisals)
        lengths = torch.tensor([len(sentence) + 1 for sentence in sentences])
        return -totals / to_device(lengths, self.device)
