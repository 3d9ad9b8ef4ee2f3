"""The core works in lower case. Its outputs get their capitals back from the source."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from dress.data.sentences import iter_pairs
from dress.text.function_words import FUNCTION_WORDS
from dress.text.tokens import BRACKETS

Words = tuple[str, ...]

STOPS = (".", "!", "?")
_BRACKETS = {name.lower(): name for name in BRACKETS.values()}


def lowered(tokens: Sequence[str]) -> Words:
    return tuple(token.lower() for token in tokens)


def lowered_pairs(split: Path) -> Iterator[tuple[Words, Words]]:
    return ((lowered(source), lowered(target)) for source, target in iter_pairs(split))


def recased(words: Sequence[str], source: Sequence[str]) -> list[str]:
    """A word that the source has in two ways takes its place there in turn."""
    unused: dict[str, list[str]] = {}
    for place, token in enumerate(source):
        is_acronym = token.isupper() and token != "A"
        is_ordinary = place == 0 and token.lower() in FUNCTION_WORDS and not is_acronym
        unused.setdefault(token.lower(), []).append(token.lower() if is_ordinary else token)
    tokens: list[str] = []
    has_capitals = any(token[0].isupper() for token in source)
    for word in _without_stray_marks(words):
        forms = unused.get(word) or [_BRACKETS.get(word, word)]
        token = forms.pop(0) if len(forms) > 1 else forms[0]
        opens = not tokens or tokens[-1] in STOPS
        tokens.append(token.capitalize() if opens and has_capitals and token.islower() else token)
    return tokens


def _without_stray_marks(words: Sequence[str]) -> Sequence[str]:
    """Where two rules meet, a comma may come before a stop, or either may open a sentence."""
    kept: list[str] = []
    for word in words:
        if word in STOPS and kept[-1:] == [","]:
            kept.pop()
        if word not in (",", ".") or (kept and kept[-1] not in STOPS):
            kept.append(word)
    return kept or words
