"""The numbers in an English sentence, however they are spelled."""

import re
from collections.abc import Sequence

_COUNTING = """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
"""
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_VALUES = {
    **{word: value for value, word in enumerate(_COUNTING.split(), 1)},
    **{word: value for value, word in enumerate(_ORDINALS.split(), 1)},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
    "both": 2,
    "dozen": 12,
    "thousand": 10**3,
    "million": 10**6,
    "billion": 10**9,
}
_SHORT = {"m": "million", "bn": "billion"}
_WORD = "|".join(_VALUES)
_NUMBER = re.compile(
    rf"""
    (?P<digits> \d+ (?:[.,]\d+)* ) (?: (?P<short> m | bn ) \b )?
    | \b (?P<word> {_WORD} ) (?: - (?P<units> {_WORD} ) | (?<=[dn]) s )? \b
    """,
    re.VERBOSE,
)
_SHORT_SPAN = re.compile(r"\b(\d\d)\d\d[-–](\d\d)\b")


def numbers(tokens: Sequence[str]) -> dict[str, set[str]]:
    """By spelling, the values that each may stand for: the 18 of 1914-18 is also 1918."""
    text, found = " ".join(tokens).lower(), dict[str, set[str]]()
    for match in _NUMBER.finditer(text):
        if digits := match["digits"]:
            found[digits] = {digits.replace(",", "").lstrip("0")}
            if word := _SHORT.get(match["short"]):
                found[word] = {str(_VALUES[word])}
        else:
            found[match[0]] = {str(_VALUES[match["word"]] + _VALUES.get(match["units"], 0))}
    for century, year in _SHORT_SPAN.findall(text):
        found.setdefault(year, set()).add(century + year)
    return found
