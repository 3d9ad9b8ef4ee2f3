"""Whether a sentence is in another language than English, by its commonest words."""

from functools import cache

import regex

from dress.text.function_words import FUNCTION_WORDS

_WORD = regex.compile(r"(?<![\w-])\p{L}[\p{L}\p{M}]*+(?![\w-])")
_LATIN = regex.compile(r"\p{Latin}")
_LETTER = regex.compile(r"\p{L}")
_ENGLISH_ENDINGS = ("ed", "ing", "ly", "tion", "s")
# English function words that say little, as many languages have them too.
_SHARED = regex.compile("a|i|am|an|as|at|be|do|for|he|in|is|me|my|no|on|or|so|to|us|was|will")


def is_foreign(sentence: str) -> bool:
    if len(_LATIN.findall(sentence)) * 2 < len(_LETTER.findall(sentence)):
        return True
    # Names are no sign of a language.
    found = _WORD.findall(sentence)
    words = [word.lower() for place, word in enumerate(found) if not place or word.islower()]
    english = [word for word in words if word in FUNCTION_WORDS]
    telling = {word for word in english if not _SHARED.fullmatch(word)}
    if len(telling) >= 3 or len(english) * 2 > len(words):
        return False
    looks_english = bool(telling) or any(
        word.isascii() and word.endswith(_ENGLISH_ENDINGS) for word in words
    )
    threshold = max(len(english) + looks_english, 1 if len(words) < 5 else 0)
    for common in _common_words():
        shared = [word for word in words if word in common]
        own = set(shared) - FUNCTION_WORDS - _english_words()
        if len(shared) > threshold and len(own) > bool(english):
            return True
    if looks_english:
        return False
    # A language without a list: many words or an accent, and nothing English.
    return len(words) - len(english) >= 7 or not (english or "".join(words[1:]).isascii())


@cache
def _english_words() -> frozenset[str]:
    import stopwordsiso

    # Its short entries include the codes of countries, such as de and la.
    return frozenset(word for word in stopwordsiso.stopwords("en") if len(word) > 2) | {"go"}


@cache
def _common_words() -> list[set[str]]:
    import stopwordsiso

    return [stopwordsiso.stopwords(code) for code in sorted(stopwordsiso.langs() - {"en"})]
