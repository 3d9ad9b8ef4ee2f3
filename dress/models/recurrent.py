"""Embeddings and a stacked LSTM, for every part that knows its whole input in advance."""

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import PackedSequence

from dress.models.batch import Packed, Padded, pack
from dress.models.rounding import Rounding

LstmState = tuple[Tensor, Tensor]  # h and c, each (layers, B, H)


class Embedding(nn.Embedding):
    """Single rows can be frozen, as GloVe's are; placeholders and EOS must still learn."""

    frozen: Tensor

    def __init__(self, words: int, size: int) -> None:
        super().__init__(words, size)
        self.register_buffer("frozen", torch.zeros(words, dtype=torch.bool))

    @torch.no_grad()
    def set_rows(self, ids: Tensor, vectors: Tensor, freeze: bool) -> None:
        self.weight[ids] = vectors
        self.frozen[ids] = freeze

    def forward(self, ids: Tensor) -> Tensor:
        return self.hold_frozen(ids, super().forward(ids))

    def hold_frozen(self, ids: Tensor, vectors: Tensor) -> Tensor:
        return torch.where(self.frozen[ids][..., None], vectors.detach(), vectors)


class Reader(Rounding):
    def __init__(
        self, words: int, embedding_size: int, hidden_size: int, layers: int, dropout: float
    ) -> None:
        super().__init__()
        self.embedding = Embedding(words, embedding_size)
        # nn.LSTM drops out between its layers only, not on the way into the first.
        self.dropout = nn.Dropout(dropout)
        self.lstm = nn.LSTM(embedding_size, hidden_size, layers, dropout=dropout * (layers > 1))

    def forward(self, batch: Padded) -> tuple[Tensor, LstmState]:
        """The top layer's states (B, S, H), 0 on padding, and the state at each true end."""
        packed = pack(batch)
        states, final = self.read(batch.ids, packed)
        padded = states.new_zeros(*batch.ids.shape, states.size(1))
        return padded.index_put((packed.rows, packed.steps), states), final

    def read(
        self, ids: Tensor, packed: Packed, start: LstmState | None = None
    ) -> tuple[Tensor, LstmState]:
        """The top layer's states at the real tokens (N, H), and the state at each true end."""
        inputs = self.dropout(self.embedding(ids[packed.rows, packed.steps]))  # (N, E)
        order = packed.rows[: packed.sizes[0]]
        read = self._read_at_once if inputs.is_cuda else self._read_by_steps
        return read(inputs, packed, order, start)

    def _read_at_once(
        self, inputs: Tensor, packed: Packed, order: Tensor, start: LstmState | None
    ) -> tuple[Tensor, LstmState]:
        states, final = self.lstm(PackedSequence(inputs, torch.tensor(packed.sizes), order), start)
        return states.data, final

    def _read_by_steps(
        self, inputs: Tensor, packed: Packed, order: Tensor, start: LstmState | None
    ) -> tuple[Tensor, LstmState]:
        """What nn.LSTM does. Without cuDNN, it would clear an (N, 4H) gradient at every step."""
        final_hidden, final_cells = [], []
        zeros = inputs.new_zeros(len(order), self.lstm.hidden_size)
        for layer, (w_input, w_hidden, b_input, b_hidden) in enumerate(self.lstm.all_weights):
            below = self.dropout(inputs) if layer else inputs
            hidden, cell = (
                (start[0][layer, order], start[1][layer, order]) if start else [zeros] * 2
            )
            product, steps = self.bind(w_hidden), []
            for gates in self.bind(w_input)(below, b_input + b_hidden).split(packed.sizes):
                if len(gates) < len(hidden):
                    hidden, cell = hidden[: len(gates)], cell[: len(gates)]
                hidden, cell = lstm_cell(product(hidden, gates), cell)
                steps.append((hidden, cell))
            inputs, cells = (torch.cat(column) for column in zip(*steps, strict=True))  # (N, H)
            final_hidden.append(inputs[packed.ends])
            final_cells.append(cells[packed.ends])
        return inputs, (torch.stack(final_hidden), torch.stack(final_cells))


def lstm_cell(gates: Tensor, cell: Tensor) -> tuple[Tensor, Tensor]:
    """Gates are in nn.LSTM's order."""
    write, forget, candidate, reveal = gates.chunk(4, 1)
    cell = torch.addcmul(forget.sigmoid() * cell, write.sigmoid(), _tanh(candidate))
    return reveal.sigmoid() * _tanh(cell), cell


def _tanh(values: Tensor) -> Tensor:
    """MKL's takes four times as long as a sigmoid on AMD's processors."""
    if values.requires_grad or not values.is_cpu:
        return values.tanh()
    return (2 * values).sigmoid_().mul_(2).sub_(1)
