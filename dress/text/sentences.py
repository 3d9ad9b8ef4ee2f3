"""Splitting a paragraph into sentences: sentencex proposes the ends, and a few rules mend them."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

import regex
import sentencex

from dress.text.abbreviations import LEADING, is_abbreviation
from dress.text.function_words import FUNCTION_WORDS
from dress.text.markers import FOOTNOTE, list_marker


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These lists are apart from the tokeniser's, as a change to those changes what models learn.
_NEVER_LAST = LEADING | _words("incl excl esp Mx Mme Mlle Msgr Supt Insp Cllr Assoc Asst Rt")
_NUMBERED = _words("""
    apt apts ste rm fl bldg eq eqs eqn sec secs sect para paras pt pts ch chap chaps cl reg regs
    sch sched art arts fig figs tab tbl vol vols no nos pp pg ref refs ext tel ver ed app appx
    ex thm prop def max min avg est acct
""")
# After these, a letter is a label and not somebody's initial.
_LETTERED = _words("""
    vitamin vitamins hepatitis influenza plan type grade group class category band size section
    part appendix annex schedule exhibit figure table form option level phase stage block building
    gate platform room ward point factor model series war
""")
_ORDINARY = FUNCTION_WORDS | _words("art ill man mass miss wash sun sat OK")

_OPENERS = "\"'“‘„«([{¿¡`*_$£€"
_CLOSERS = "\"'”’»)]}*_"
_ENDINGS = tuple(".!?…。！？")
_FOOTNOTE = regex.compile(FOOTNOTE)
_WORD = regex.compile(rf"[^\s\x1c-\x1f](?:[ ]?{FOOTNOTE}|[^\s\x1c-\x1f])*+")
# sentencex never splits within quotation marks or brackets, and pairs them in quadratic time.
_HIDDEN = regex.compile(
    rf"""{FOOTNOTE}|["“”„‚«»‹›‘`()\[\]{{}}「」『』《》*_\s\p{{Cs}}]|(?<!\w)['’]|['’](?!\w)"""
)
_LABEL = regex.compile(r"(\d+)(?=\W+$)|\b[a-z](?=\W+$)")
_SPEAKER = regex.compile(
    r"(?:\p{Lu}[\w.]{0,20} ){1,3}(?:ask|shout|cri|repli|exclaim)(?:ed|e?s)[.,]"
)


def split_sentences(paragraph: str) -> list[str]:
    return [paragraph[start:end] for start, end in sentence_spans(paragraph)]


def sentence_spans(paragraph: str) -> list[tuple[int, int]]:
    """Start and end of each sentence. Only white space lies outside them."""
    words = list(_WORD.finditer(paragraph))
    if not words:
        return []
    proposed = set(_proposed_ends(paragraph))
    spans, start, earlier = [], words[0].start(), ""
    marker = list_marker(paragraph, start)
    is_bare_list = not words[-1][0].rstrip(_CLOSERS).endswith(_ENDINGS)  # 1) Tea 2) Milk
    for word, following in pairwise(words):
        is_proposed = not proposed.isdisjoint(range(word.start() + 1, word.end() + 1))
        is_next_item = is_bare_list and marker and _follows(marker, following)
        if word.end() > start + len(marker) and (
            is_next_item or _ends(earlier, word[0], following, is_proposed)
        ):
            spans.append((start, word.end()))
            start = following.start()
            marker = list_marker(paragraph, start)
        earlier = word[0]
    return [*spans, (start, words[-1].end())]


def _proposed_ends(paragraph: str) -> Iterator[int]:
    plain = _HIDDEN.sub(lambda found: " " * len(found[0]), paragraph)
    sentences = sentencex.segment("en", plain)
    for sentence, end in zip(sentences, accumulate(map(len, sentences)), strict=True):
        yield end - len(sentence) + len(sentence.rstrip())


def _follows(marker: str, word: regex.Match[str]) -> bool:
    """Whether the next marker of the same list starts at the word."""
    successor = _LABEL.sub(
        lambda label: str(int(label[1]) + 1) if label[1] else chr(ord(label[0]) + 1), marker
    )
    return successor != marker and word.string.startswith(successor, word.start())


def _ends(earlier: str, word: str, following: regex.Match[str], is_proposed: bool) -> bool:
    """Whether a sentence ends with `word`, which stands between the other two."""
    if word.isalpha():
        return False
    word = _FOOTNOTE.sub("", word).rstrip()
    ending, beginning = word.rstrip(_CLOSERS), following[0].lstrip(_OPENERS)
    if not ending.endswith(_ENDINGS) or ending.endswith(("[...", "[…")):
        return False
    stem = ending[:-1].lstrip(_OPENERS)
    is_short_form = ending.endswith(".") and is_abbreviation(stem, beginning[:2])
    if word.endswith(".") and stem.lower() in _NUMBERED and any(map(str.isdigit, beginning[:2])):
        return False
    if is_proposed and not is_short_form and list_marker(following.string, following.start()):
        return True
    if not beginning[:1].isalnum() or (beginning[0].islower() and beginning.islower()):
        return False
    if not word.endswith(".") and not (is_short_form and len(stem) == 1):
        return not _SPEAKER.match(following.string, following.start()) and (
            is_proposed or word != ending or word.endswith("…")
        )
    if not stem:
        return is_proposed
    is_opener = beginning.rstrip(",").lower() in FUNCTION_WORDS
    if stem in _NEVER_LAST:
        return stem == "St" and is_opener and _is_name(earlier)
    if len(stem) == 1 and stem.isupper() and earlier.lower() in _LETTERED:
        return True
    if is_short_form:
        # "in the U.S. The next" ends a sentence; "the U.S. Army" and "Corp. (The Seller)" do not.
        return (is_opener or is_proposed) and not following[0].startswith("(")
    # sentencex takes some ordinary words, such as "me" and "ill", for short forms.
    return is_proposed or is_opener or beginning.rstrip(".") in LEADING or stem in _ORDINARY


def _is_name(word: str) -> bool:
    return word[:1].isalnum() and not word.islower() and word.lower() not in FUNCTION_WORDS
