"""Signs that an output has lost its source's meaning. They are rules for English, and miss much."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from dress.metrics.amounts import changed_amounts
from dress.metrics.numbers import numbers
from dress.text.cues import OPENERS, ORDINARY_ENDINGS
from dress.text.tokens import BRACKETS, OPENING_SINGLE_QUOTE, QUOTE, tokenize

Tokens = Sequence[str]

_WORD = re.compile(r"[^\W\d_]+")
_BEFORE_A_CAPITAL = {".", "!", "?", ":", QUOTE, OPENING_SINGLE_QUOTE}
_NEGATION = re.compile("not|n't|no|never|none|neither|nor|nobody|nothing|nowhere|cannot|without")
_NEGATING_PREFIX = re.compile("^(?:un|in|im|il|ir|dis|non)")
_SELDOM_NUMBERS = ("one", "first")  # as in "one of them" and "at first"
_SAID_TWICE = ("more", "again", "over", "on", "less")  # as in "more and more"
# An output loops if it has a run of so many words so many times, and more often than its source.
_REPEATS = ((3, 3), (6, 2))


def find_faults(source: Tokens, output: Tokens) -> dict[str, str]:
    """For each kind of fault that the output has, the words that show it."""
    found = {kind: next(check(source, output), None) for kind, check in FAULTS.items()}
    return {kind: words for kind, words in found.items() if words}


def fault_rates(sources: Sequence[str], outputs: Sequence[str]) -> dict[str, float]:
    """The share of outputs with each kind of fault, and with any."""
    pairs = zip(map(tokenize, sources), map(tokenize, outputs), strict=True)
    lines = [find_faults(*pair) for pair in pairs]
    counts = {kind: sum(kind in line for line in lines) for kind in FAULTS}
    counts["any"] = sum(map(bool, lines))
    return {f"fault_{kind}": count / len(lines) for kind, count in counts.items()}


def _new_names(source: Tokens, output: Tokens) -> Iterator[str]:
    """Any word has a capital at a sentence's start. There, one that may be a name counts only
    if a word that may be a name has gone from the source."""
    known, kept = ({_stem(word) for word in _words(side)} | {"i"} for side in (source, output))
    has_lost_one = any(_stem(word) not in kept for word, _, _ in _possible_names(source))
    for word, opens, after in _possible_names(output):
        is_plural = word.endswith("s") and after.isalpha() and after[-1] != "s"  # as in "Dogs bark"
        is_name = not opens or after[0].isupper() or (has_lost_one and not is_plural)
        if is_name and _stem(word) not in known:
            yield word


def _possible_names(tokens: Tokens) -> Iterator[tuple[str, bool, str]]:
    """Each with whether it opens a sentence, and the token after it."""
    for before, token, after in zip([".", *tokens], tokens, [*tokens[1:], "."], strict=False):
        words = [] if token in BRACKETS.values() else _WORD.findall(token)
        for word in (word for word in words if word[0].isupper()):
            opens = before in _BEFORE_A_CAPITAL and token.startswith(word)
            is_ordinary = word.lower() in OPENERS or word[3:].endswith(ORDINARY_ENDINGS)
            if not (opens and is_ordinary):
                yield word, opens, after


def _new_numbers(source: Tokens, output: Tokens) -> Iterator[str]:
    before, after = numbers(source), numbers(output)
    known, kept = (set().union(*side.values()) for side in (before, after))
    # A small count that has gone is what "one" or "first" would wrongly stand for.
    has_lost_one = any(word.isalpha() and not values & kept for word, values in before.items())
    for written, values in after.items():
        is_excused = written == "both" or (written in _SELDOM_NUMBERS and not has_lost_one)
        if not values & known and not is_excused:
            yield written


def _changed_negations(source: Tokens, output: Tokens) -> Iterator[str]:
    before, after = negations(source), negations(output)
    # "Unable" may become "not able".
    words, old = _words(output), _words(source)
    denied = {word[:4] for mark, word in pairwise(words) if mark in ("not", "t")}
    stems = (_NEGATING_PREFIX.sub("", word) for word in old if word not in words)
    undone = sum(stem not in old and stem[:4] in denied for stem in stems)
    if not len(before) <= len(after) <= len(before) + undone:
        yield max(before, after, key=len)[-1]


def negations(tokens: Tokens) -> list[str]:
    words = [token.lower() for token in tokens]
    return [
        word
        for word, following in zip(words, [*words[1:], ""], strict=False)
        if _NEGATION.fullmatch(word)
        and (word, following) != ("not", "only")
        and not (word == "nor" and "neither" in words)
    ]


def _loops(source: Tokens, output: Tokens) -> Iterator[str]:
    before, after = ([t.lower() for t in side if t[0].isalnum()] for side in (source, output))
    for size, times in _REPEATS:
        allowed = _runs(before, size)
        for run, count in _runs(after, size).items():
            if count >= times and count > allowed[run]:
                yield " ".join(run)
    stutters = set(_stutters(source))
    yield from (words for words in _stutters(output) if words not in stutters)


def _stutters(tokens: Tokens) -> Iterator[str]:
    """Words said twice in a row, as in "the the", and ordinary ones as in "big and big"."""
    lowered = [token.lower() for token in tokens]
    for size in range(1, 7):
        for start in range(len(tokens) - 2 * size + 1):
            end = start + size
            if lowered[start] not in lowered[end : end + 2]:
                continue
            run = lowered[start:end]
            is_listed = lowered[end] in (",", "and", "or") and tokens[end - 1].islower()
            again = end + (is_listed and run[0] not in _SAID_TWICE)
            repeats = run in (lowered[end : end + size], lowered[again : again + size])
            if repeats and any(map(str.isalnum, run)):
                yield " ".join(run)


def _runs(words: Tokens, size: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[start : start + size]) for start in range(len(words) - size + 1))


def _words(tokens: Tokens) -> list[str]:
    return _WORD.findall(" ".join(tokens).lower())


def _stem(word: str) -> str:
    return word.lower().removesuffix("s")


FAULTS: dict[str, Callable[[Tokens, Tokens], Iterator[str]]] = {
    "name": _new_names,
    "number": _new_numbers,
    "amount": changed_amounts,
    "negation": _changed_negations,
    "loop": _loops,
}
