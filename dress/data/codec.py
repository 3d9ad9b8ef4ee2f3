"""What training knows of a policy's vocabulary."""

from collections.abc import Sequence
from typing import Protocol

from dress.data.controls import CONTROL_TOKENS
from dress.data.vocabulary import Vocabulary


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
