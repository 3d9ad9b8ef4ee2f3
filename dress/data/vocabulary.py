"""Words to ids and back, and what training knows of any policy's vocabulary."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Protocol, Self

from dress.data.controls import CONTROL_TOKENS
from dress.text.writing import write_lines

PAD, EOS, UNK = 0, 1, 2
_SPECIALS = ("<pad>", "</s>", "<unk>")


class Vocabulary:
    """The special ids have no spelling on the way in: a literal `</s>` is a word like any other."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = list(words)
        self._spellings = [*_SPECIALS, *self.words]
        self._ids = {word: index for index, word in enumerate(self.words, len(_SPECIALS))}

    @classmethod
    def count(
        cls, sentences: Iterable[Sequence[str]], rare_count: int, max_size: int | None = None
    ) -> Self:
        """The words seen more than `rare_count` times, commonest first."""
        counts = Counter(word for sentence in sentences for word in sentence)
        frequent = (word for word, count in counts.items() if count > rare_count)
        return cls(sorted(frequent, key=lambda word: (-counts[word], word))[:max_size])

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(path.read_text(encoding="utf-8").split())

    def save(self, path: Path) -> None:
        write_lines(path, self.words)

    def __len__(self) -> int:
        return len(self._spellings)

    def __contains__(self, word: str) -> bool:
        return word in self._ids

    def encode(self, words: Iterable[str]) -> list[int]:
        return [self._ids.get(word, UNK) for word in words]

    def decode(self, ids: Iterable[int]) -> list[str]:
        return [self._spellings[index] for index in ids]


def load_vocabularies(folder: Path) -> tuple[Vocabulary, Vocabulary]:
    """The source's and the target's."""
    return Vocabulary.load(folder / "source.txt"), Vocabulary.load(folder / "target.txt")


class Codec(Protocol):
    source_size: int  # the ids from here on are control tokens

    def encode_pair(
        self, source: Sequence[str], target: Sequence[str]
    ) -> tuple[list[int], ...]: ...

    def source_words(self, ids: Sequence[int]) -> list[str]:
        """Without control tokens."""

    def target_words(self, ids: Sequence[int]) -> list[str]: ...


class Words:
    """An id for each word."""

    def __init__(self, source: Vocabulary, target: Vocabulary) -> None:
        self.source, self.target, self.source_size = source, target, len(source)

    def sizes(self, controls: bool) -> tuple[int, int]:
        """How many ids a source and a target can hold."""
        return self.source_size + CONTROL_TOKENS * controls, len(self.target)

    def encode_pair(self, source: Sequence[str], target: Sequence[str]) -> tuple[list[int], ...]:
        return self.source.encode(source), self.target.encode(target)

    def source_words(self, ids: Sequence[int]) -> list[str]:
        return self.source.decode(index for index in ids if index < self.source_size)

    def target_words(self, ids: Sequence[int]) -> list[str]:
        return self.target.decode(ids)
