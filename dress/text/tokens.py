"""Ordinary text to tokens in WikiLarge's spelling, and back.

Only the punctuation named here is split off. Every other character stays in its word, so that
C++, 25°C or a phrase in another script comes back as it was written.
"""

from collections.abc import Iterable, Sequence
from itertools import islice

import regex

from dress.text.abbreviations import is_abbreviation

# Placeholders such as PERSON@1 stand in for names and numbers.
ENTITY_TYPES = ("PERSON", "LOCATION", "ORGANIZATION", "MISC", "NUMBER")
_PLACEHOLDER = regex.compile(rf"(?:{'|'.join(ENTITY_TYPES)})@[0-9]+")

QUOTE, OPENING_SINGLE_QUOTE, DASH = "''", "`", "--"
BRACKETS = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}

_SPELLING = BRACKETS | dict.fromkeys(['"', "``", "“", "”", "„", "«", "»"], QUOTE)
_LOWERCASED = {name.lower(): name for name in BRACKETS.values()}  # in text lowercased whole
_RAW_SPELLING = _SPELLING | {"–": DASH, "—": DASH, "‘": OPENING_SINGLE_QUOTE, "’": "'"}
_PLAIN = {name: bracket for bracket, name in BRACKETS.items()} | {
    QUOTE: '"',
    OPENING_SINGLE_QUOTE: "'",
    DASH: "–",
}

_URL_START = r"(?:[A-Za-z]{2,8}://|www\.)"
_CLITIC = r"(?i:n['’]t|['’](?:s|re|ve|ll|d|m))"
_CURRENCY = r"[A-Z]{0,3}[$£€¥]"
_WORD_PART = r"""(?:[^ .,;:!?%"'`()\[\]{}“”„«»‘’–—…-]++|-(?!-))++"""
_TOKEN = regex.compile(
    rf"""
    {_URL_START} (?: [^ <>"“”()] | \([^ ()]{{0,200}}+\) )+ (?<![.,;:!?'’\]}}…»])
    | (?P<clitic> {_CLITIC} (?![\w'’-]) )
    | {_CURRENCY} (?=\d)
    | (?P<word>
        (?: (?<![^ ]) (?: \.(?=\w) | ['’](?=\d\ds?\b) ) )?          # .5 and '90s
        {_WORD_PART} (?: (?: [.'’%] | (?<=\d)[,:–](?=\d) ) {_WORD_PART} )*+
      ) (?P<stop> \.(?!\.) )?
    | '' | `` | -{{2,}} | \.{{2,}}
    | (?P<opening> (?<![^ (\["“–—]) '(?=[^ ]) )
    | [^ ]
    """,
    regex.VERBOSE,
)
_FINAL_CLITIC = regex.compile(rf"(?r)(?<=.){_CLITIC}$")
_VERBATIM = regex.compile(
    rf"""(?V1)
    ^{_URL_START} | \w@\w | (?:{"|".join(ENTITY_TYPES)})@ | </?\w{{1,20}}>
    | [\p{{L}}--\p{{Latin}}--\p{{Common}}] | [\p{{Extended_Pictographic}}\p{{RI}}\u20e3]
    """,
    regex.VERBOSE,
)
_JOINS_LEFT = regex.compile(rf"[.,;:!?%'…]|\.{{2,}}|-R[RSC]B-|{_CLITIC}")
_JOINS_RIGHT = {"-LRB-", "-LSB-", "-LCB-", OPENING_SINGLE_QUOTE}
_JOINS_NUMBER = regex.compile(_CURRENCY)
_SPACED_PUNCTUATION = regex.compile(r" [,.?!](?: |$)|-[LR]RB-| 's ")
_JOINED_PUNCTUATION = regex.compile(r"\w, |\w{4}[.?!]\s?$|\w's ")
_LINES_SAMPLED = 5000


def tokenize(text: str) -> list[str]:
    text = " ".join(text.split())
    tokens: list[str] = []
    for match in _TOKEN.finditer(text):
        if word := match["word"]:
            if not match["stop"]:
                tokens += _split_clitic(word)
            elif is_abbreviation(word, text[match.end() : match.end() + 2]):
                tokens.append(match[0])
            else:
                tokens += [*_split_clitic(word), "."]
        elif match["clitic"]:
            tokens.append(match[0].replace("’", "'"))
        elif match["opening"]:
            tokens.append(OPENING_SINGLE_QUOTE)
        else:
            tokens.append(_RAW_SPELLING.get(match[0], match[0]))
    return tokens


def _split_clitic(word: str) -> list[str]:
    if "'" not in word and "’" not in word:
        return [word]
    if clitic := _FINAL_CLITIC.search(word):
        return [word[: clitic.start()], clitic[0].replace("’", "'")]
    return [word]


def detokenize(tokens: Sequence[str]) -> str:
    """Quotes come back straight, and a dash as a spaced en dash: the tokens do not tell more."""
    opening_quotes = _opening_quotes(tokens)
    pieces, joined = [], True
    for index, token in enumerate(tokens):
        opens = index in opening_quotes
        joined = joined or bool(_JOINS_LEFT.fullmatch(token)) or (token == QUOTE and not opens)
        if index and token[:1].isdigit() and _JOINS_NUMBER.fullmatch(tokens[index - 1]):
            joined = True
        plain = _PLAIN.get(token) or token.replace("\\/", "/")
        pieces.append(plain if joined else f" {plain}")
        joined = opens or token in _JOINS_RIGHT
    return "".join(pieces)


def _opening_quotes(tokens: Sequence[str]) -> set[int]:
    quotes = [index for index, token in enumerate(tokens) if token == QUOTE]
    if len(quotes) % 2 and quotes[0] > 0:
        # A quotation may have begun in an earlier sentence: then the first mark closes it.
        first = quotes[0]
        before, after = tokens[first - 1], "".join(tokens[first + 1 : first + 2])
        is_spoken = before in ",.?!" and not after[:1].isupper()
        if is_spoken or before in ".?!" or after in ",.?!":
            return set(quotes[1::2])
    return set(quotes[::2])


def normalize_tokens(tokens: Iterable[str]) -> list[str]:
    """Text that someone else tokenised, with brackets and double quotes in our spelling."""
    return [_SPELLING.get(token) or _LOWERCASED.get(token, token) for token in tokens]


def plain_lower_case(text: str) -> str:
    """One spelling for cased and lower-cased text, tokenised or not."""
    return detokenize(normalize_tokens(tokenize(text.lower())))


def looks_tokenized(lines: Iterable[str]) -> bool:
    """Whether more lines set their punctuation apart than join it to a word."""
    votes = 0
    for line in islice(lines, _LINES_SAMPLED):
        votes += bool(_SPACED_PUNCTUATION.search(line)) - bool(_JOINED_PUNCTUATION.search(line))
    return votes > 0


def is_verbatim(token: str) -> bool:
    """Whether a token must pass unchanged, as no model could write it or would misread it."""
    return not (token.isascii() and token.isalnum()) and _VERBATIM.search(token) is not None


def placeholder(entity_type: str, index: int) -> str:
    return f"{entity_type}@{index}"


def is_placeholder(token: str) -> bool:
    return _PLACEHOLDER.fullmatch(token) is not None
