"""What stands beside a number and gives it its size: a sign, currency, scale, percent or unit."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dress.metrics.numbers import numbers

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
# A unit's spellings, less a plural's "s".
_UNITS = """
    µg μg mcg ug microgram, mg milligram, g gram gramme, kg kilo kilogram, ton tonne, oz ounce,
    ml millilitre milliliter, l litre liter, gallon, pint, tsp teaspoon, tbsp tablespoon, cup,
    mm millimetre millimeter, cm centimetre centimeter, km kilometre kilometer, mile mph,
    ft foot feet, inch inche, yard, acre, hectare, °c celsiu centigrade, °f fahrenheit,
    sec second, min minute, h hr hour, day, week, month, year, decade, century centurie,
    v volt, w watt, kw kilowatt, mw megawatt, kb kilobyte, mb megabyte, gb gigabyte, am a.m, pm p.m
"""
_UNIT = {name: group.split()[0] for group in _UNITS.split(",") for name in group.split()}
_SYMBOL = re.compile(r"[^aeiouy]+|.*[/²³µμ°].*")  # of a unit that is not listed, such as kWh
_MAY_GO = (None, "year")  # "aged 18 years" is "aged 18"
_NO_UNITS = ("st", "nd", "rd", "th", "")

_AFTER = "|".join(["hundred|thousand|[mb]illion|trillion|m|[bt]n|percent", *_CURRENCIES.values()])
_AMOUNT = re.compile(
    rf"""
    (?P<sign> (?<!\S) [-−] (?=\d) | \b minus (?=\s) )? \s? (?P<currency> [$£€¥] )? \s?
    (?P<number> \d+ (?:[.,]\d+)* | \b (?!minus\b) [a-z]+ )
    (?P<after> (?: [\s-]? (?: % | (?:{_AFTER}) s? \b ) )* )
    (?= [\s-]? (?: (?: working | business | calendar | more ) \s )?
        (?P<unit> [ap]\.m | °? [^\W\d_]+ (?: / \w+ )* [²³]? ) | )
    """,
    re.VERBOSE,
)


class Amount(NamedTuple):
    values: set[str]
    marks: set[str]
    unit: str | None
    written: str

    def may_become(self, new: "Amount") -> bool:
        """A number with no unit may gain one, as the first of "5 to 10 mg" does."""
        is_dropped = new.unit is None and self.unit in _MAY_GO
        return self.marks == new.marks and (is_dropped or self.unit in (None, new.unit))


def changed_amounts(source: Sequence[str], output: Sequence[str]) -> Iterator[str]:
    """The output's numbers that the source has too, but never with the same marks and unit."""
    before = list(_amounts(source))
    for amount in _amounts(output):
        same = [old for old in before if old.values & amount.values]
        if same and not any(old.may_become(amount) for old in same):
            yield amount.written


def _amounts(tokens: Sequence[str]) -> Iterator[Amount]:
    text = " ".join(tokens).lower().replace("per cent", "percent")
    text = re.sub(r"(?:°\s|degrees?\s)(?=(?:c|f|celsius|centigrade|fahrenheit)\b)", "°", text)
    for match in _AMOUNT.finditer(text):
        if values := set[str]().union(*numbers([match["number"]]).values()):
            after = (word.removesuffix("s") for word in re.findall("[a-z]+|%", match["after"]))
            marks = filter(None, (match["sign"], match["currency"], *after))
            # "One" and "second" are too often no count.
            unit = None if match["number"] in ("one", "first", "second") else _unit(match["unit"])
            written = f"{match[0].strip()} {match['unit']}" if unit else match[0].strip()
            yield Amount(values, {_SAME_AS.get(mark, mark) for mark in marks}, unit, written)


def _unit(word: str | None) -> str | None:
    """What follows a slash may be spelled out instead, as in "mg a day"."""
    head = (word or "").partition("/")[0].removesuffix("s")
    listed = _UNIT.get(head) or _UNIT.get(head.removeprefix("°"))
    return listed or (head if head not in _NO_UNITS and _SYMBOL.fullmatch(head) else None)
