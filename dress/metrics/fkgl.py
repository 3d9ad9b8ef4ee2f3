"""Flesch-Kincaid grade level, from counts of words, sentences and syllables."""

import re
from collections.abc import Sequence

from dress.metrics.base import Lines, MetricBase, References
from dress.metrics.normalizing import easse_tokens
from dress.metrics.syllables import easse_syllables, paper_syllables

_STOPS = frozenset(".?!")
_CLOSERS = "\"')]}‘’“”«»"  # as in NLTK 3.10, with which EASSE finds sentences
_ABBREVIATIONS = frozenset(
    ("mr", "mrs", "ms", "dr", "st", "jr", "sr", "vs", "co", "inc", "u.s", "a.m", "p.m")
)
_PIECE = re.compile(r"\w\S*|\W+")
_NOT_WORDS = frozenset(" .,!?")
_WITHOUT_MARKS = str.maketrans("", "", ".,!?")


class Fkgl(MetricBase):
    title = "FKGL"
    higher_is_better = False
    variant = "easse"

    @property
    def is_per_line(self) -> bool:  # type: ignore[override]
        return self.variant != "paper"

    def count(self, sources: Lines, outputs: Lines, references: References) -> list[Sequence[int]]:
        """Words, sentences and syllables. Punctuation counts as words."""
        if self.variant == "paper":
            return [paper_counts(outputs)]
        lines = map(easse_tokens, outputs)
        return [(len(x), count_sentences(x), sum(map(easse_syllables, x))) for x in lines]

    def score(self, totals: Sequence[float]) -> float:
        words, sentences, syllables = totals
        if not words:
            return 0.0
        # The paper's scorer ran under Python 2's integer division.
        length = words // sentences if self.variant == "paper" else words / sentences
        grade = 0.39 * length + 11.8 * syllables / words - 15.59
        return grade if self.variant == "paper" else max(grade, 0.0)

    def signature(self, sources: Lines, references: References) -> dict[str, object]:
        if self.variant == "paper":
            return {"tok": "none", "length": "floor"}
        return {"case": "lower", "tok": "13a"}


def count_sentences(tokens: Sequence[str]) -> int:
    if not tokens:
        return 0
    only_closes = not tokens[-1].strip(_CLOSERS)
    return 1 + sum(token in _STOPS for token in tokens[: -2 if only_closes else -1])


def paper_counts(lines: Sequence[str]) -> tuple[int, int, int]:
    """Words, sentences and syllables of a whole file; they are no sum over its lines."""
    text = "".join(f"{line}\n" for line in lines)
    words = [piece for piece in _PIECE.findall(text) if piece not in _NOT_WORDS]
    sentences = 1 + sum(map(_closes_sentence, text.split()[:-1]))
    return len(words), sentences, paper_syllables(word.translate(_WITHOUT_MARKS) for word in words)


def _closes_sentence(token: str) -> bool:
    if len(token) < 3:
        return token in _STOPS
    return token[-1] == "." and token[-2] != "." and token[:-1].lower() not in _ABBREVIATIONS
