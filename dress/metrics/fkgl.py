"""Flesch-Kincaid grade level, from counts of words, sentences and syllables."""

import re
from collections.abc import Sequence

import numpy as np

from dress.metrics.syllables import easse_syllables, paper_syllables

_STOPS = frozenset(".?!")
_CLOSERS = "\"')]}"
_ABBREVIATIONS = frozenset(
    ("mr", "mrs", "ms", "dr", "st", "jr", "sr", "vs", "co", "inc", "u.s", "a.m", "p.m")
)
_PIECE = re.compile(r"\w\S*|\W+")
_NOT_WORDS = frozenset(" .,!?")
_WITHOUT_MARKS = str.maketrans("", "", ".,!?")


def easse_counts(tokens: Sequence[str]) -> tuple[int, int, int]:
    """Words, sentences and syllables of one line. Punctuation counts as words."""
    return len(tokens), count_sentences(tokens), sum(map(easse_syllables, tokens))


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


def fkgl_scores(totals: np.ndarray, variant: str) -> np.ndarray:
    """(samples, 3) totals to one grade each."""
    words, sentences, syllables = totals.T
    length = words / np.maximum(sentences, 1)
    if variant == "paper":
        length = np.floor(length)  # the scorer ran under Python 2's integer division
    grades = 0.39 * length + 11.8 * syllables / np.maximum(words, 1) - 15.59
    return np.where(words > 0, grades if variant == "paper" else np.maximum(grades, 0), 0.0)
