"""The same model as one would first write it in PyTorch, for a machine where no peer runs."""

import torch
from torch import Tensor, nn

from benchmarks.speed.peer_ids import BOS, PAD, padded, quantize
from benchmarks.speed.workload import SIZES, Batch, Ids, Workload

_E, _H, _LAYERS = (int(SIZES[name]) for name in ("embedding_size", "hidden_size", "layers"))

State = list[Tensor]  # memory (B, S, H), is_padding (B, S), feed (B, H), h and c (B, layers, H)


class Model(nn.Module):
    def __init__(self, source_words: int, target_words: int) -> None:
        super().__init__()
        self.source, self.target = nn.Embedding(source_words, _E), nn.Embedding(target_words, _E)
        options = {"batch_first": True, "dropout": SIZES["dropout"]}
        self.encoder = nn.LSTM(_E, _H, _LAYERS, **options)
        self.decoder = nn.LSTM(_E + _H, _H, _LAYERS, **options)
        self.combine, self.output = nn.Linear(2 * _H, _H), nn.Linear(_H, target_words)
        self.dropout = nn.Dropout(SIZES["dropout"])

    def encode(self, ids: Tensor, lengths: Tensor) -> State:
        words = self.dropout(self.source(ids))
        states, final = self.encoder(
            nn.utils.rnn.pack_padded_sequence(words, lengths.cpu(), True, enforce_sorted=False)
        )
        memory, _ = nn.utils.rnn.pad_packed_sequence(states, batch_first=True)
        return [memory, ids == PAD, 0 * memory[:, 0], *(part.transpose(0, 1) for part in final)]

    def step(self, word: Tensor, state: State) -> State:
        memory, is_padding, feed, *last = state
        inputs = self.dropout(torch.cat([word, feed], 1))[:, None]
        top, final = self.decoder(inputs, [part.transpose(0, 1).contiguous() for part in last])
        attention = (top @ memory.mT).masked_fill(is_padding[:, None], -torch.inf).softmax(-1)
        feed = self.combine(torch.cat([top, attention @ memory], 2))[:, 0].tanh()
        return [memory, is_padding, feed, *(part.transpose(0, 1) for part in final)]


class Contender:
    def __init__(self, workload: Workload, device: torch.device, precision: str) -> None:
        self.device = device
        self.autocast = torch.autocast(device.type, torch.bfloat16, enabled=precision == "bf16")
        self.model = Model(workload.source_words + 1, workload.target_words + 1).to(device)
        self.optimizer = torch.optim.Adam(self.model.parameters(), 0.001)

    def train(self, batch: Batch) -> None:
        self.model.train().zero_grad()
        with self.autocast:
            loss = self._loss(batch)
        (loss / len(batch)).backward()
        nn.utils.clip_grad_norm_(self.model.parameters(), 5.0)
        self.optimizer.step()

    @torch.no_grad()
    def surprisal(self, batch: Batch) -> float:
        self.model.eval()
        return float(self._loss(batch))

    @torch.no_grad()
    def decode(self, sources: list[Ids], beam_size: int, length: int) -> list[int]:
        """The length is fixed, so no candidate ever ends."""
        model, count = self.model.eval(), len(sources)
        state = model.encode(*padded(sources, [], self.device))
        words = torch.full((count, 1), BOS, device=self.device)  # (B·K, T)
        scores = torch.zeros(count, 1, device=self.device)  # (B, K)
        for _ in range(length):
            state = model.step(model.target(words[:, -1]), state)
            gains = model.output(state[2]).log_softmax(-1)  # (B·K, V)
            first_rows = torch.arange(count, device=self.device)[:, None] * scores.size(1)
            scores, places = (scores.view(-1, 1) + gains).view(count, -1).topk(beam_size)
            rows = (first_rows + places // gains.size(1)).flatten()
            words = torch.cat([words[rows], (places % gains.size(1)).view(-1, 1)], 1)
            state = [part[rows] for part in state]
        return [len(best) - 1 for best in words[::beam_size].tolist()]

    def approximate(self) -> None:
        quantize(self.model.eval())

    def _loss(self, batch: Batch) -> Tensor:
        state = self.model.encode(*padded([source for source, _ in batch], [], self.device))
        target, _ = padded([target for _, target in batch], [BOS], self.device)
        features = []
        for word in self.model.target(target[:, :-1]).unbind(1):
            state = self.model.step(word, state)
            features.append(state[2])
        scores = self.model.output(self.model.dropout(torch.stack(features, 1)))  # (B, T, V)
        return nn.functional.cross_entropy(
            scores.flatten(0, 1), target[:, 1:].flatten(), ignore_index=PAD, reduction="sum"
        )
