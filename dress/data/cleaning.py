"""Tokenising pairs, dropping those that would mislead, and drawing the splits that are missing."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from dress.config.corpora import Splitting
from dress.data.overlap import OverlapIndex, fingerprint
from dress.data.pairs import Pair
from dress.data.parts import Cleaning
from dress.errors import UserError
from dress.provenance.checksums import hash_value
from dress.text.tokens import normalize_tokens, tokenize

FAULTS = ("empty", "duplicate", "too long", "overlapping")


def as_tokens(pair: Pair) -> Pair:
    """The source and the first reference, in WikiLarge's spelling."""
    source, target, *anonymized = (
        " ".join(normalize_tokens(text.split()) if pair.tokenized else tokenize(text))
        for text in (pair.source, pair.references[0], *pair.anonymized)
    )
    return Pair(source, (target,), pair.document, pair.level, True, tuple(anonymized))


def one_for_each_reference(pairs: Iterable[Pair]) -> Iterator[Pair]:
    for pair in pairs:
        if len(pair.references) == 1:
            yield pair
        else:
            given = [reference for reference in pair.references if reference.strip()]
            yield from (replace(pair, references=(reference,)) for reference in given or [""])


class Cleaner:
    """Each pair is counted under the first fault that drops it."""

    def __init__(self, settings: Cleaning) -> None:
        self.settings = settings
        self.dropped = Counter(dict.fromkeys(FAULTS, 0))
        self.kept = Counter(dict.fromkeys(settings.keep, 0))

    def distinct(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        seen = set()
        for pair in pairs:
            prints = tuple(fingerprint(text) for text in (pair.source, *pair.references))
            if self._drops("empty", not prints[0] or not any(prints[1:])):
                continue
            if not self._drops("duplicate", prints in seen):
                seen.add(prints)
                yield pair

    def for_training(self, pairs: Iterable[Pair], held_out: Iterable[Pair]) -> Iterator[Pair]:
        """Tokenised pairs with one reference each."""
        index = OverlapIndex(
            (text for pair in held_out for text in (pair.source, *pair.references)),
            self.settings.overlap,
        )
        for pair in map(as_tokens, one_for_each_reference(pairs)):
            sides = {pair.source, pair.references[0]}
            longest = max(side.count(" ") + 1 for side in sides)
            if self._drops("too long", longest > self.settings.max_tokens):
                continue
            if not self._drops("overlapping", any(map(index.overlaps, sides))):
                yield pair

    def _drops(self, fault: str, is_present: bool) -> bool:
        drops = is_present and fault not in self.settings.keep
        if is_present:
            (self.dropped if drops else self.kept)[fault] += 1
        return drops


def draw_splits(
    pairs: list[Pair], wanted: Sequence[str], settings: Splitting, label: str
) -> dict[str, list[Pair]]:
    """The `wanted` splits and what is left as train. A document, or else a source, stays whole."""
    groups: dict[str, list[Pair]] = {}
    for pair in pairs:
        groups.setdefault(pair.document or fingerprint(pair.source), []).append(pair)
    if len(groups) <= len(wanted):
        raise UserError(
            f"The corpus '{label}' has {len(groups)} usable documents or distinct sources, "
            f"too few to split into train and {' and '.join(wanted)}."
        )
    # Ordered by hash, so that the order of the rows does not matter, and a corpus that grows
    # keeps most of its test set.
    waiting = sorted(groups, key=lambda name: hash_value([settings.seed, name]))
    splits: dict[str, list[Pair]] = {}
    for split in reversed(wanted):
        size = min(getattr(settings, split) * len(pairs), settings.max_pairs)
        splits[split] = []
        reserved = len(wanted) - len(splits) + 1
        while len(splits[split]) < size and len(waiting) > reserved:
            splits[split] += groups.pop(waiting.pop())
    return {"train": [pair for group in groups.values() for pair in group], **splits}
