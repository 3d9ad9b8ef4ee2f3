"""EncDecA, the attention encoder-decoder (equations 1 to 6), which is also DRESS's policy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import torch
from torch import Tensor, nn

from dress.data.vocabulary import EOS, PAD
from dress.models.attention import Attention
from dress.models.batch import Ids, Packed, Padded, pack, pad_backwards, previous_words
from dress.models.deferred import DeferredLookup, DeferredProduct
from dress.models.output import OutputLayer
from dress.models.policy import Step, Trainable
from dress.models.recurrent import Embedding, LstmState, Reader, lstm_cell
from dress.models.rounding import Rounding


@dataclass(frozen=True)
class Weights:
    """The decoder's weights, bound for one batch."""

    lookup: DeferredLookup
    word: DeferredProduct
    cells: list[DeferredProduct]
    attention: Attention
    combine: DeferredProduct


@dataclass(frozen=True)
class DecoderState:
    owners: Tensor  # (B,) the source of each row
    memory: Tensor  # (B, S, H) the encoder's states
    padding: Tensor  # (B, 1, S) 0 at words and -inf at padding
    hidden: list[Tensor]  # (B, H) for each layer
    cells: list[Tensor]  # (B, H) for each layer
    feed: Tensor  # (B, H) the last step's features
    weights: Weights

    def select(self, rows: Tensor | slice, same_owners: bool = False) -> "DecoderState":
        def take(values: Tensor) -> Tensor:
            return values[rows] if isinstance(rows, slice) else values.index_select(0, rows)

        return DecoderState(
            take(self.owners),
            self.memory if same_owners else take(self.memory),
            take(self.padding),
            list(map(take, self.hidden)),
            list(map(take, self.cells)),
            take(self.feed),
            self.weights,
        )


class AttentionDecoder(Rounding):
    """Equations 3 to 6."""

    def __init__(
        self,
        words: int,
        embedding_size: int,
        hidden_size: int,
        layers: int,
        dropout: float,
        input_feeding: bool,
    ) -> None:
        super().__init__()
        self.input_feeding = input_feeding
        self.embedding = Embedding(words, embedding_size)
        self.dropout = nn.Dropout(dropout)
        # The word's share of the first layer's gates stands apart: it needs no loop in training.
        self.word = nn.Linear(embedding_size, 4 * hidden_size)
        first = nn.Linear((1 + input_feeding) * hidden_size, 4 * hidden_size, bias=False)
        upper = (nn.Linear(2 * hidden_size, 4 * hidden_size) for _ in range(layers - 1))
        # Each reads [its input; its own last h].
        self.cells = cast(Sequence[nn.Linear], nn.ModuleList([first, *upper]))
        self.combine = nn.Linear(2 * hidden_size, hidden_size)  # [U_h W_h] of equation 3

    def start(self, memory: Tensor, is_padding: Tensor, final: LstmState) -> DecoderState:
        padding = torch.zeros_like(memory[..., 0]).masked_fill(is_padding, -torch.inf)[:, None]
        weights = Weights(
            DeferredLookup(self.embedding.weight),
            self.bind(self.word.weight),
            [self.bind(cell.weight) for cell in self.cells],
            Attention(memory),
            self.bind(self.combine.weight),
        )
        hidden, cells = final
        feed = torch.zeros_like(hidden[0])
        owners = torch.arange(len(memory), device=memory.device)
        memory = weights.attention.memory
        return DecoderState(owners, memory, padding, list(hidden), list(cells), feed, weights)

    def word_gates(self, words: Tensor, weights: Weights) -> Tensor:
        """(N,) to (N, 4H)"""
        vectors = self.embedding.hold_frozen(words, weights.lookup(words))  # (N, E)
        return weights.word(self.dropout(vectors), self.word.bias)

    def forward(self, word_gates: Tensor, state: DecoderState) -> tuple[Step, DecoderState]:
        hidden, cells = [], []
        below = state.feed if self.input_feeding else None
        for layer, product in enumerate(state.weights.cells):
            inputs = state.hidden[layer]
            if below is not None:
                inputs = torch.cat([self.dropout(below), inputs], 1)  # (B, 2H)
            gates = product(inputs, self.cells[layer].bias if layer else word_gates)  # (B, 4H)
            below, cell = lstm_cell(gates, state.cells[layer])  # equation 4
            hidden.append(below)
            cells.append(cell)

        top = hidden[-1]  # (B, H)
        read = state.memory, state.padding, state.owners
        attention, context = state.weights.attention(top[:, None], *read)  # (B, 1, S), (B, 1, H)
        summary = torch.cat([top, context.squeeze(1)], 1)  # (B, 2H)
        features = state.weights.combine(summary, self.combine.bias).tanh()  # (B, H), equation 3
        step = Step(self.dropout(features), attention.squeeze(1), summary)
        return step, replace(state, hidden=hidden, cells=cells, feed=features)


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
        """A beam mostly moves rows within their sentence, which spares copying its memory."""
        return state.select(rows, rows.is_cpu and torch.equal(state.owners[rows], state.owners))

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
