"""Two systems that need no model. Every test set has their rows, whatever `systems` says."""

from collections.abc import Sequence

from dress.config.settings import Settings
from dress.extensions import Traits
from dress.systems.spec import SystemSpec


class Copy:
    def specs(self, settings: Settings, traits: Traits) -> list[SystemSpec]:
        return []

    def rewrite(self, sentences: Sequence[str]) -> list[str]:
        return list(sentences)


class Truncate(Copy):
    def rewrite(self, sentences: Sequence[str]) -> list[str]:
        """The first 70% of the words between spaces, to the nearest whole word."""
        return [
            " ".join(words[: (7 * len(words) + 5) // 10]) for words in map(str.split, sentences)
        ]
