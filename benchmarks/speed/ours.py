"""DRESS as a contender."""

import torch

from benchmarks.speed.workload import SIZES, Batch, Ids, Workload
from dress.config.training import Decode
from dress.data.vocabulary import EOS
from dress.decoding.search import search
from dress.models.device import choose_device
from dress.models.encoder_decoder import EncoderDecoder
from dress.models.policy import Policy
from dress.models.precision import set_precision
from dress.training.examples import Pair
from dress.training.optimizers import Adam

SHORTLIST = 4500


class Contender:
    def __init__(self, workload: Workload, device: torch.device, precision: str) -> None:
        choose_device(device.type, torch.get_num_threads())  # as a job does
        self.in_target = workload.in_target
        self.shortlist: int | None = None
        self.threads = 1  # that take batches of their own
        self.model = EncoderDecoder(workload.source_words, workload.target_words, **SIZES)
        set_precision(self.model.initialize(0.1).to(device), precision)
        self.searched: Policy = self.model
        self.optimizer = Adam(self.model.parameters())

    def train(self, batch: Batch) -> None:
        loss, _ = self.model.train().surprisal([Pair(*pair) for pair in batch])
        (loss / len(batch)).backward()
        self.optimizer.step(0.001, 5.0)

    @torch.no_grad()
    def surprisal(self, batch: Batch) -> float:
        return float(self.model.eval().surprisal([Pair(*pair) for pair in batch])[0])

    def decode(self, sources: list[Ids], beam_size: int, length: int) -> list[int]:
        self._never_end()
        ratio = (length - 0.5) / (len(sources[0]) + 1)
        settings = Decode(beam_size=beam_size, max_length_ratio=ratio, shortlist=self.shortlist)
        rows = beam_size * len(sources)
        found = search(self.searched, sources, settings, rows, self.in_target, self.threads)
        return [len(hypothesis.words) for hypothesis in found]

    def approximate(self) -> None:
        from dress.models.in_bytes import BytePolicy

        self._never_end()
        self.searched, self.shortlist = BytePolicy(self.model), SHORTLIST
        self.threads = torch.get_num_threads()

    def _never_end(self) -> None:
        self.model.eval().output.bias.data[EOS] = -1e4
