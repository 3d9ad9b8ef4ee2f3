"""When a sentence is better left as it was typed."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dress.metrics.faults import find_faults
from dress.metrics.numbers import numbers
from dress.text.tokens import BRACKETS, is_verbatim

_REASONS = {
    "name": "has a name that the source lacks",
    "number": "has a number that the source lacks",
    "amount": "changes an amount",
    "negation": "drops or adds a negation",
    "loop": "repeats itself",
}

# What stands beside a number and gives it its size: a sign, a currency, a scale or a percent.
_CURRENCIES = {"$": "dollar", "£": "pound", "€": "euro", "¥": "yen"}
_SAME_AS = {
    **_CURRENCIES,
    "percent": "%",
    "m": "million",
    "bn": "billion",
    "tn": "trillion",
    "-": "minus",
    "−": "minus",
}
_AFTER = "|".join(["hundred|thousand|[mb]illion|trillion|m|[bt]n|percent", *_CURRENCIES.values()])
_AMOUNT = re.compile(
    rf"""
    (?P<sign> (?<!\S) [-−] (?=\d) | \b minus (?=\s) )? \s? (?P<currency> [$£€¥] )? \s?
    (?P<number> \d+ (?:[.,]\d+)* | \b (?!minus\b) [a-z]+ )
    (?P<after> (?: [\s-]? (?: % | (?:{_AFTER}) s? \b ) )* )
    """,
    re.VERBOSE,
)


def objection(source: list[str], output: list[str], check_meaning: bool) -> str | None:
    """Why the output will not do. URLs, emoji and other scripts must always survive."""
    if not any(any(map(str.isalnum, token)) for token in output if token not in BRACKETS.values()):
        return "the model wrote no word"
    if lost := Counter(filter(is_verbatim, source)) - Counter(output):
        return f"the model's version loses '{next(iter(lost))}'"
    if not check_meaning:
        return None
    faults = find_faults(source, output)
    if amount := next(changed_amounts(source, output), None):
        faults["amount"] = amount
    reasons = [f"{_REASONS[kind]} ('{words}')" for kind, words in faults.items()]
    return f"the model's version {' and '.join(reasons)}" if reasons else None


class Amount(NamedTuple):
    values: set[str]
    marks: set[str]
    written: str


def changed_amounts(source: Sequence[str], output: Sequence[str]) -> Iterator[str]:
    """The output's numbers that the source has too, but never with the same marks."""
    before = list(_amounts(source))
    for amount in _amounts(output):
        marks = [old.marks for old in before if old.values & amount.values]
        if marks and amount.marks not in marks:
            yield amount.written


def _amounts(tokens: Sequence[str]) -> Iterator[Amount]:
    text = " ".join(tokens).lower().replace("per cent", "percent")
    for match in _AMOUNT.finditer(text):
        if values := set[str]().union(*numbers([match["number"]]).values()):
            after = (word.removesuffix("s") for word in re.findall("[a-z]+|%", match["after"]))
            marks = filter(None, (match["sign"], match["currency"], *after))
            yield Amount(values, {_SAME_AS.get(mark, mark) for mark in marks}, match[0].strip())
