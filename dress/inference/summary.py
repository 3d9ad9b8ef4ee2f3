"""The line that sums up a run."""

import re
from collections import Counter

from dress.inference.checking import Outcome
from dress.metrics.syllables import easse_syllables
from dress.text.sentences import sentence_spans

_WORD = re.compile(r"\w[\w'’-]*")


class Summary:
    """Holds only counts, so that a pipe of any length takes the same memory."""

    def __init__(self) -> None:
        self._changed = 0
        self._before, self._after = Counter[str](), Counter[str]()

    def add(self, outcome: Outcome) -> None:
        is_changed = outcome.output != outcome.source
        self._changed += is_changed
        self._before += _counts(outcome.source, 1)
        sentences = len(sentence_spans(outcome.output)) if is_changed else 1
        self._after += _counts(outcome.output, sentences)

    def __str__(self) -> str:
        changed, kept = self._changed, self._before["sentences"] - self._changed
        counts = f"{changed} sentence{'s' * (changed != 1)} changed, {kept} kept"
        if not (self._before["words"] and self._after["words"]):
            return f"{counts}."
        grades = f"{_grade(self._before):.1f} before, {_grade(self._after):.1f} after"
        return f"{counts}; reading grade {grades}."


def _counts(text: str, sentences: int) -> Counter[str]:
    words = _WORD.findall(text.lower())
    syllables = sum(max(easse_syllables(word), 1) for word in words)
    return Counter(sentences=sentences, words=len(words), syllables=syllables)


def _grade(counts: Counter[str]) -> float:
    """Flesch-Kincaid. The metric FKGL counts punctuation as words, and is slow to import."""
    words = counts["words"]
    grade = 0.39 * words / counts["sentences"] + 11.8 * counts["syllables"] / words - 15.59
    return max(grade, 0.0)
