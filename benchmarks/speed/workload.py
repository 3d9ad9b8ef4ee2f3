"""The batches that every contender is given. The peers' environment imports this too."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Protocol, Self

Ids = list[int]  # 2 is an unknown word, and words count from 3
Batch = list[tuple[Ids, Ids]]

SIZES: dict[str, Any] = {"embedding_size": 300, "hidden_size": 256, "layers": 2, "dropout": 0.2}
SEARCHES = {"greedy": 1, "beam": 5}  # beam sizes


@dataclass
class Workload:
    source_words: int
    target_words: int
    train: list[Batch]  # length buckets
    valid: list[Batch]
    decode: list[list[Ids]]  # within a batch, sources of one length
    in_target: Ids  # by source id, the target id of the same word

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self)))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_text()))


class Contender(Protocol):
    def train(self, batch: Batch) -> None:
        """One update by Adam, with clipping."""

    def surprisal(self, batch: Batch) -> float:
        """Summed over the targets' tokens, without dropout."""

    def decode(self, sources: list[Ids], beam_size: int, length: int) -> list[int]:
        """The outputs' lengths, which must all be `length`."""

    def approximate(self) -> None:
        """From now on, decode on a CPU in the fastest way, which may change outputs."""


def target_tokens(batches: list[Batch]) -> int:
    return sum(len(target) + 1 for batch in batches for _, target in batch)


def useful_flops(workload: Workload, batches: list[Batch]) -> int:
    """Of the matrix products on real tokens: forwards, and twice that backwards."""
    e, h, total = int(SIZES["embedding_size"]), int(SIZES["hidden_size"]), 0
    for source, target in (pair for batch in batches for pair in batch):
        s, t = len(source) + 1, len(target) + 1
        encoder = 4 * h * (e + h) + 4 * h * 2 * h
        decoder = encoder + 4 * h * h + 2 * h * h + 2 * s * h + h * workload.target_words
        total += 3 * 2 * (s * encoder + t * decoder)
    return total
