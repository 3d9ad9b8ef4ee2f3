"""Which full stops belong to a word."""

import re

# These stand before a name or an example, so they never end a sentence.
_LEADING = """
    Mr Mrs Ms Dr Prof Rev Hon St Ste Mt Ft Gen Col Lt Sgt Capt Maj Cmdr Adm Gov Sen Rep Pres Fr
    Messrs vs v cf viz approx e.g i.e a.k.a
"""
_OTHERS = """
    Jr Sr Inc Ltd Co Corp Bros Dept Univ Ave Blvd Rd Esq Ph Ph.D etc al
    Jan Feb Apr Aug Sep Sept Oct Nov Dec
"""
_BEFORE_NUMBERS = "No no Nos Vol vol Fig fig Op op pp ca Mar Jun Jul Art ch est fl"

LEADING = frozenset(_LEADING.split())
_ALWAYS = LEADING | frozenset(_OTHERS.split())
_NUMBERING = frozenset(_BEFORE_NUMBERS.split())
_DOTTED = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]")


def is_abbreviation(word: str, following: str) -> bool:
    """`word` is without its full stop; `following` is the two characters after that stop."""
    if word in _ALWAYS or _DOTTED.fullmatch(word):
        return True
    following = following.strip()
    if len(word) == 1 and word.isupper():
        return word != "I" and following[:1].isalpha()
    is_letter = len(word) == 1 and word.isalpha()
    return (is_letter or word in _NUMBERING) and following[:1].isdigit()
