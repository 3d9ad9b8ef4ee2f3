"""DRESS as a contender."""

import torch

from benchmarks.speed.workload import SIZES, Batch, Ids, Workload
from dress.data.vocabulary import EOS
from dress.decoding.greedy import greedy_search
from dress.decoding.search import beam_search
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.precision import set_precision
from dress.training.examples import Pair
from dress.training.optimizers import Adam


class Contender:
    def __init__(self, workload: Workload, device: torch.device, precision: str) -> None:
        self.model = EncoderDecoder(workload.source_words, workload.target_words, **SIZES)
        set_precision(self.model.initialize(0.1).to(device), precision)
        self.optimizer = Adam(self.model.parameters())

    def train(self, batch: Batch) -> None:
        loss, _ = self.model.train().surprisal([Pair(*pair) for pair in batch])
        (loss / len(batch)).backward()
        self.optimizer.step(0.001, 5.0)

    @torch.no_grad()
    def surprisal(self, batch: Batch) -> float:
        return float(self.model.eval().surprisal([Pair(*pair) for pair in batch])[0])

    def decode(self, sources: list[Ids], beam_size: int, length: int) -> list[int]:
        self.model.eval().output.bias.data[EOS] = -1e4
        ratio = (length - 0.5) / (len(sources[0]) + 1)
        if beam_size == 1:
            found = greedy_search(self.model, sources, ratio)
        else:
            found = beam_search(self.model, sources, beam_size, ratio)
        return [len(hypothesis.words) for hypothesis in found]
