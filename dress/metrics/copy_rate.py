"""How much of a simple text is taken word for word from its source."""

from collections.abc import Iterable


def copy_rate(sources: Iterable[str], targets: Iterable[str]) -> float:
    """The share of all target tokens, from 0 to 1, that occur anywhere in their own source line."""
    copied = total = 0
    for source, target in zip(sources, targets, strict=True):
        known, tokens = set(source.lower().split()), target.lower().split()
        copied += sum(token in known for token in tokens)
        total += len(tokens)
    return copied / total if total else 0.0
