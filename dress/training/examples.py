"""Training examples, and the order in which they are seen."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from dress.config.controls import Values
from dress.config.training import Schedule
from dress.data.controls import control_ids
from dress.data.sentences import iter_pairs, iter_sentences
from dress.data.vocabulary import Codec, Vocabulary

Item = TypeVar("Item")
Ids = Sequence[int]

_CONTROLS = "controls.jsonl"
_BATCHES_PER_POOL = 100  # sorted together for length buckets


class Pair(NamedTuple):
    source: Ids
    target: Ids


def read_ids(path: Path, vocabulary: Vocabulary) -> list[Ids]:
    return [vocabulary.encode(sentence) for sentence in iter_sentences(path)]


def read_pairs(split: Path, codec: Codec) -> list[Pair]:
    """Where the split has control values, their tokens start each source."""
    pairs = [Pair(*codec.encode_pair(*pair)) for pair in iter_pairs(split)]
    if not has_controls(split):
        return pairs
    values = map(Values.model_validate_json, (split / _CONTROLS).read_bytes().splitlines())
    return [
        Pair([*control_ids(own, codec.source_size), *pair.source], pair.target)
        for own, pair in zip(values, pairs, strict=True)
    ]


def read_splits(data: Path, codec: Codec, valid_pairs: int | None) -> tuple[list[Pair], list[Pair]]:
    return read_pairs(data / "train", codec), spread(read_pairs(data / "valid", codec), valid_pairs)


def has_controls(split: Path) -> bool:
    return (split / _CONTROLS).exists()


def spread(items: Sequence[Item], count: int | None) -> list[Item]:
    """At most `count` items, evenly spaced, so that every seed validates on the same ones."""
    count = min(count or len(items), len(items))
    return [items[place * len(items) // count] for place in range(count)]


def chunks(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def epoch_batches(
    lengths: Sequence[int], schedule: Schedule, seed: int, epoch: int
) -> list[Sequence[int]]:
    """Example indices. A function of the seed and the epoch (from 1) alone, so a run can resume.

    Epochs are cut from a stream of shuffled passes, so short ones still reach every example.
    """
    count = len(lengths)
    size = min(schedule.pairs_per_epoch or count, count)
    first_pass, offset = divmod((epoch - 1) * size, count)
    passes = [np.random.default_rng([seed, first_pass + n]).permutation(count) for n in (0, 1)]
    order = np.concatenate(passes)[offset : offset + size].tolist()
    if not schedule.length_buckets:
        return chunks(order, schedule.batch_size)
    batches = [
        batch
        for pool in chunks(order, schedule.batch_size * _BATCHES_PER_POOL)
        for batch in chunks(sorted(pool, key=lengths.__getitem__), schedule.batch_size)
    ]
    return [batches[i] for i in np.random.default_rng([seed, epoch, 1]).permutation(len(batches))]
