"""The syllable counts of the two FKGL scorers, quirks included: `he` and `1990` have none."""

import re
from collections.abc import Iterable
from functools import lru_cache

_EXCEPTIONS_BY_COUNT = {
    1: "brutes chummed flapped foamed gaped h'm lb mimes ms peeped sheered st",
    2: "60 bepatched capered caressed clattered deafened dr effaced effaces fringed gravesend "
    "greyish jr mangroves messieurs motioned moustaches mr mrs pencilled poleman quivered "
    "reclined shivered sidespring slandered sombre sr stammered suavely tottered trespassed "
    "truckle unstained",
    3: "discoloured disinterred hemispheres manoeuvred sepulchre shamefully unexpressed veriest",
    4: "etc sailmaker satiated sententiously",
    5: "particularized unostentatious",
    6: "propitiatory",
}
_EXCEPTIONS = {word: n for n, words in _EXCEPTIONS_BY_COUNT.items() for word in words.split()}

_VOWEL_RUN = re.compile("[aeiouy]+")
_ONE_MORE = [
    re.compile(pattern)
    for pattern in (
        *("ia", "io", "iu", "ii", "riet", "dien", "[aeiou]{3}", "[^l]llien"),
        r"(?:[^g]g|[^q]q)ua(.)(?!\1)[aeiou]",
        *("^mc", "^coa[dglx].", "ism$", "dnt$", "mbl$", "[aeiouy]bl$"),
        r"(.)(?!\1)([aeiouy])\2l$",
    )
]
_ONE_FEWER = [
    re.compile(pattern)
    for pattern in ("cial", "tia", "cius", "cious", "gui", "ion", "iou", "sia$", ".ely$")
]


def easse_syllables(word: str) -> int:
    """Of one word in lower case."""
    if word == "the":
        return 1
    return _EXCEPTIONS.get(word) or _stem_syllables(word.rstrip("e"))


def paper_syllables(words: Iterable[str]) -> int:
    """Of a whole file. The scorer files a count under the stem, so `bee` changes a later `be`."""
    memory, total = dict(_EXCEPTIONS), 0
    for word in filter(None, (word.strip().lower() for word in words)):
        count = memory.get(word, 0)
        if count <= 0:
            stem = word.removesuffix("e")
            count = memory[stem] = _stem_syllables(stem)
        total += count
    return total


@lru_cache(maxsize=2**16)
def _stem_syllables(stem: str) -> int:
    more = sum(1 for pattern in _ONE_MORE if pattern.search(stem))
    fewer = sum(1 for pattern in _ONE_FEWER if pattern.search(stem))
    return len(_VOWEL_RUN.findall(stem)) + more - fewer
