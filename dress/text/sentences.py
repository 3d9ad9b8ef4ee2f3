"""Splitting a paragraph into sentences, by rule."""

import re

from dress.text.abbreviations import LEADING, is_abbreviation
from dress.text.function_words import FUNCTION_WORDS

_OPENERS = "\"'“‘«([{¿¡`"
_CLOSERS = "\"'”’»)]}"
_ENDINGS = tuple(".!?…。！？")
_CHUNK = re.compile(r"\S+")


def split_sentences(paragraph: str) -> list[str]:
    return [paragraph[start:end] for start, end in sentence_spans(paragraph)]


def sentence_spans(paragraph: str) -> list[tuple[int, int]]:
    """Start and end of each sentence. Only white space lies outside them."""
    spans: list[tuple[int, int]] = []
    previous = ""
    for chunk in _CHUNK.finditer(paragraph):
        if not spans:
            spans.append(chunk.span())
        else:
            start, end = spans[-1]
            is_list_number = end - start == len(previous) and previous[:-1].isdigit()
            if _is_boundary(previous, chunk[0]) and not is_list_number:
                spans.append(chunk.span())
            else:
                spans[-1] = start, chunk.end()
        previous = chunk[0]
    return spans


def _is_boundary(before: str, after: str) -> bool:
    ending, beginning = before.rstrip(_CLOSERS), after.lstrip(_OPENERS)
    if not ending.endswith(_ENDINGS) or not beginning[:1].isalnum() or beginning[0].islower():
        return False
    word = ending[:-1].lstrip(_OPENERS)
    if before.endswith(".") and is_abbreviation(word, beginning[:2]):
        # "in the U.S. The next" ends a sentence; "the U.S. Army" and "J. A. Smith" do not.
        return word not in LEADING and beginning.rstrip(",").lower() in FUNCTION_WORDS
    return True
