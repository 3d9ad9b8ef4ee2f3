"""EncDecA, the attention encoder-decoder (equations 1 to 6), which is also DRESS's policy."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from dress.data.vocabulary import EOS, PAD
from dress.models.batch import Ids, Packed, Padded, pack, pad_backwards, previous_words
from dress.models.decoder import AttentionDecoder, DecoderState
from dress.models.output import OutputLayer
from dress.models.policy import Step, Trainable
from dress.models.recurrent import Reader


class EncoderDecoder(Trainable):
    def __init__(
        self, source_words: int, target_words: int, input_feeding: bool = True, **sizes: Any
    ) -> None:
        """`sizes` are embedding_size, hidden_size, layers and dropout."""
        super().__init__(
            source_words=source_words,
            target_words=target_words,
            input_feeding=input_feeding,
            **sizes,
        )
        self.encoder = Reader(source_words, **sizes)
        self.decoder = AttentionDecoder(target_words, input_feeding=input_feeding, **sizes)
        self.output = OutputLayer(sizes["hidden_size"], target_words)
        self.summary_size = 2 * sizes["hidden_size"]

    def encode(self, sources: Sequence[Ids]) -> tuple[Tensor, DecoderState]:
        source = pad_backwards(sources, self.device)
        memory, final = self.encoder(source)
        start = torch.full_like(source.ids[:, 0], EOS)
        return start, self.decoder.start(memory, source.ids == PAD, final)

    def step(self, previous: Tensor, state: DecoderState) -> tuple[Step, DecoderState]:
        return self.decoder(self.decoder.word_gates(previous, state.weights), state)

    def reorder(self, state: DecoderState, rows: Tensor) -> DecoderState:
        return state.select(rows)

    def scores(self, features: Tensor) -> Tensor:
        return self.output.scores(features)

    def forward(self, sources: Sequence[Ids], target: Padded) -> tuple[Step, Packed]:
        packed = pack(target)
        _, state = self.encode(sources)
        state = state.select(packed.rows[: len(sources)])
        words = previous_words(target)[packed.rows, packed.steps]  # (N,)
        steps = []
        for gates in self.decoder.word_gates(words, state.weights).split(packed.sizes):
            if len(gates) < len(state.feed):
                state = state.select(slice(len(gates)))
            step, state = self.decoder(gates, state)
            steps.append(step)
        return Step(*(torch.cat(column) for column in zip(*steps, strict=True))), packed


def in_reading_order(attention: Tensor, source_length: int) -> Tensor:
    """Attention (T, S) with the source's words from first to last, and then EOS. (T, length + 1)"""
    return attention[:, : source_length + 1].flip(1)
