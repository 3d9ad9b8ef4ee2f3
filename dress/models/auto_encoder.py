"""The sequence auto-encoder, whose sentence vectors give the relevance reward (equation 9)."""

from collections.abc import Sequence
from typing import Any

from torch import Tensor, nn

from dress.models.batch import Ids, pack, pad_forwards, pad_targets
from dress.models.output import OutputLayer
from dress.models.recurrent import Reader
from dress.models.stored import Network


class AutoEncoder(Network):
    def __init__(self, words: int, **sizes: Any) -> None:
        super().__init__(words=words, **sizes)
        self.encoder = Reader(words, **sizes)
        self.decoder = Reader(words, **sizes)
        self.dropout = nn.Dropout(sizes["dropout"])
        self.output = OutputLayer(sizes["hidden_size"], words)

    def vectors(self, sentences: Sequence[Ids]) -> Tensor:
        """q, the top layer's state at each sentence's last word. (B, H)"""
        inputs = pad_forwards(sentences, self.device)
        _, (hidden, _) = self.encoder.read(inputs.ids, pack(inputs))
        return hidden[-1]

    def forward(self, sentences: Sequence[Ids]) -> tuple[Tensor, Tensor]:
        """Features (N, H) for rebuilding the sentences, and the right words (N,)."""
        inputs = pad_forwards(sentences, self.device)
        packed = pack(inputs)
        _, final = self.encoder.read(inputs.ids, packed)
        states, _ = self.decoder.read(inputs.ids, packed, final)
        words = pad_targets(sentences, self.device).ids[packed.rows, packed.steps]
        return self.dropout(states), words

    def surprisal(self, sentences: Sequence[Ids]) -> tuple[Tensor, int]:
        features, words = self(sentences)
        return self.output.loss(features, words), len(words)
