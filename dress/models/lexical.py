"""The lexical simplification model (equations 11 and 12)."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from dress.models.batch import Ids, pad_backwards, pad_targets
from dress.models.output import OutputLayer
from dress.models.policy import Trainable
from dress.models.recurrent import Reader
from dress.models.stored import Network


class LexicalModel(Network):
    def __init__(
        self, source_words: int, target_words: int, first_step: bool = True, **sizes: Any
    ) -> None:
        super().__init__(
            source_words=source_words, target_words=target_words, first_step=first_step, **sizes
        )
        self.first_step = first_step  # whether it predicts an output's first word too
        self.encoder = Reader(source_words, **sizes)
        self.dropout = nn.Dropout(sizes["dropout"])
        self.output = OutputLayer(sizes["hidden_size"], target_words)

    def encode(self, sources: Sequence[Ids]) -> Tensor:
        """v, laid out as the encoder-decoder's attention is. (B, S, H)"""
        states, _ = self.encoder(pad_backwards(sources, self.device))
        return states

    def forward(self, states: Tensor, attention: Tensor) -> Tensor:
        """s of equation 12: states (B, S, H) and attention (B, T, S) give (B, T, H)."""
        return self.dropout(attention @ states)

    def surprisal(self, aligner: Trainable, pairs: Sequence[tuple[Ids, Ids]]) -> tuple[Tensor, int]:
        sources = [source for source, _ in pairs]
        target = pad_targets([target for _, target in pairs], self.device)
        with torch.no_grad():
            steps, packed = aligner(sources, target)
        attention = steps.attention.new_zeros(*target.ids.shape, steps.attention.size(1))
        attention[packed.rows, packed.steps] = steps.attention  # (B, T, S)

        skipped = 0 if self.first_step else len(pairs)  # first steps come first in a packed batch
        counted = packed.rows[skipped:], packed.steps[skipped:]
        words = target.ids[counted]  # (N,)
        return self.output.loss(self(self.encode(sources), attention)[counted], words), len(words)
