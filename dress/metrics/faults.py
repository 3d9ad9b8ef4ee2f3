"""Signs that an output has lost its source's meaning. They are rules for English, and miss much."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from dress.data.taggers.rules import RuleTagger
from dress.text.tokens import BRACKETS, OPENING_SINGLE_QUOTE, QUOTE, tokenize

Tokens = Sequence[str]

_WORD = re.compile(r"[^\W\d_]+")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_BEFORE_A_CAPITAL = {".", "!", "?", ":", QUOTE, OPENING_SINGLE_QUOTE, *BRACKETS.values()}
_NEGATIONS = frozenset(
    "not n't no never none neither nor nobody nothing nowhere cannot without".split()  # noqa: SIM905
)
_COUNTING = """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
"""
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_TENS = "thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBER_WORDS = {
    word: str(value)
    for word, value in chain(
        zip(_COUNTING.split(), range(1, 21), strict=True),
        zip(_ORDINALS.split(), range(1, 13), strict=True),
        zip(_TENS.split(), range(30, 101, 10), strict=True),
        zip(["thousand", "million", "billion"], [10**3, 10**6, 10**9], strict=True),
    )
}
_SELDOM_NUMBERS = ("one", "first")  # as in "one of them" and "at first"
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
    known = {_stem(word) for word in _words(source)} | {"i"}
    [tags] = RuleTagger().tag([list(output)])
    for before, token, tag in zip([".", *output], output, tags, strict=False):
        # A capital alone proves nothing at the start of a sentence.
        if token not in BRACKETS.values() and (tag or before not in _BEFORE_A_CAPITAL):
            capitalized = (word for word in _WORD.findall(token) if word[0].isupper())
            yield from (word for word in capitalized if _stem(word) not in known)


def _new_numbers(source: Tokens, output: Tokens) -> Iterator[str]:
    known = set(_numbers(source).values())
    for written, value in _numbers(output).items():
        if value not in known and written not in _SELDOM_NUMBERS:
            yield written


def _changed_negations(source: Tokens, output: Tokens) -> Iterator[str]:
    before, after = _negations(source), _negations(output)
    # "Unable" may become "not able".
    spelled_out = set(_words(output)) - set(_words(source))
    undone = sum(
        word[:2] in ("un", "in", "im") and word[2:] in spelled_out for word in _words(source)
    )
    if not len(before) <= len(after) <= len(before) + undone:
        yield max(before, after, key=len)[-1]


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
    """Words said twice in a row, as in "the the" and "big and big"; a full stop parts them."""
    words = [token.lower() for token in tokens if token not in (",", "and", "or")]
    for size in range(1, 6):
        for start in range(len(words) - 2 * size + 1):
            run = words[start : start + size]
            if run == words[start + size : start + 2 * size] and any(map(str.isalnum, run)):
                yield " ".join(run)


def _runs(words: Tokens, size: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(words[start : start + size]) for start in range(len(words) - size + 1))


def _negations(tokens: Tokens) -> list[str]:
    words = [token.lower() for token in tokens]
    return [
        word
        for word, following in zip(words, [*words[1:], ""], strict=False)
        if word in _NEGATIONS
        and (word, following) != ("not", "only")
        and not (word == "nor" and "neither" in words)
        and not (word == "no" and following[:1].isdigit())
    ]


def _numbers(tokens: Tokens) -> dict[str, str]:
    """The value of each number, by its spelling."""
    digits = (number for token in tokens for number in _DIGITS.findall(token))
    spelled = {word: _NUMBER_WORDS[word] for word in _words(tokens) if word in _NUMBER_WORDS}
    return {number: number.replace(",", "").lstrip("0") for number in digits} | spelled


def _words(tokens: Tokens) -> list[str]:
    return _WORD.findall(" ".join(tokens).lower())


def _stem(word: str) -> str:
    return word.lower().removesuffix("s")


FAULTS: dict[str, Callable[[Tokens, Tokens], Iterator[str]]] = {
    "name": _new_names,
    "number": _new_numbers,
    "negation": _changed_negations,
    "loop": _loops,
}
