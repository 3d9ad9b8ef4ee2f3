"""A list of hard words and phrases with their plain forms, swapped in before a model reads."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path

import regex

from dress.errors import UserError
from dress.inference.quotations import QUOTES, find_marks
from dress.text.tabular import read_cells
from dress.text.writing import write_lines

PLAIN_WORDS = "plain-words.tsv"  # in a model's folder

# Letters that stand free, and so are no part of a compound, a possessive, a URL or code.
_WORD = regex.compile(r"""(?<![^\s(\["“‘])\p{L}+(?=[)\]"”.,;:!?]*(?:\[|\s|$))""")
_PHRASE = regex.compile(r"\p{L}+(?: \p{L}+)*")
_CODE = regex.compile(r"`[^`]*`|<[^<>]*>")
_ARTICLE = regex.compile(r"(?r)(?<![\w-])(an?|^An?)(\s+)$")
_VOWEL_SOUND = regex.compile(
    r"(?!u(?:s[aeiu]|ni[fqtov]|r[aio]|ti)|eu|on(?:e|ce)\b)[aeiou]|ho(?:ur|n[eo][sru])"
)

Span = tuple[int, int]


class PlainWords:
    """It knows no grammar, so an entry must be right wherever it stands."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self._entries = entries
        self._longest = max((hard.count(" ") + 1 for hard in entries), default=0)

    def swap(self, sentence: str, protected: Iterable[regex.Pattern[str]] = ()) -> str:
        """Names stay, and so does what is quoted or matches one of `protected`."""
        pairs = find_marks(sentence).pairs
        fixed = [(first.start, last.end) for first, last in pairs if first.kind in QUOTES]
        fixed += [found.span() for each in (_CODE, *protected) for found in each.finditer(sentence)]
        text, position = "", 0
        for (start, end), plain in self._matches(sentence):
            if not any(start < last and first < end for first, last in fixed):
                text = _with_article_for(plain, text + sentence[position:start])
                text += plain[:1].upper() + plain[1:] if sentence[start].isupper() else plain
                position = end
        return text + sentence[position:]

    def _matches(self, sentence: str) -> Iterator[tuple[Span, str]]:
        """From the left, the longest first. An entry that is its own plain form only shields."""
        words, place = [*_WORD.finditer(sentence)], 0
        while place < len(words):
            for size in range(min(self._longest, len(words) - place), 0, -1):
                run = words[place : place + size]
                hard = " ".join(word[0] for word in run).lower()
                if hard in self._entries and _is_ordinary(run):
                    if self._entries[hard] != hard:
                        yield (run[0].start(), run[-1].end()), self._entries[hard]
                    break
            place += size


def read_entries(path: Path) -> dict[str, str]:
    """Of a list as a user saved it."""
    entries: dict[str, str] = {}
    for line, cells in read_cells(path, "\t"):
        if not (cells := [" ".join(cell.split()) for cell in cells if cell.strip()]):
            continue
        if len(cells) != 2 or not _PHRASE.fullmatch(cells[0]):
            raise UserError(
                f"{path}, line {line}: expected hard<TAB>plain, where hard is letters and spaces."
            )
        if entries.setdefault(cells[0].lower(), cells[1]) != cells[1]:
            raise UserError(f"{path}, line {line}: '{cells[0]}' has another plain form already.")
    return entries


def write_entries(folder: Path, entries: Mapping[str, str]) -> None:
    write_lines(folder / PLAIN_WORDS, map("\t".join, entries.items()))


def plain_words_of(folder: Path) -> PlainWords | None:
    """A model's own list was checked when it was written, and so is read ten times as fast."""
    if not (path := folder / PLAIN_WORDS).is_file():
        return None
    try:
        return PlainWords(dict(line.split("\t") for line in path.read_text("utf-8").splitlines()))
    except ValueError:
        raise UserError(f"{path} is damaged. Copy the model again.") from None


def _is_ordinary(run: list[regex.Match[str]]) -> bool:
    """Only spaces part its words, and only the sentence's start explains a capital."""
    sentence, start, end = run[0].string, run[0].start(), run[-1].end()
    if not all(sentence[one.end() : other.start()].isspace() for one, other in pairwise(run)):
        return False
    if sentence[start:end].islower():
        return True
    is_name = sentence[end:].lstrip()[:1].isupper() and len(run) == 1
    return start == 0 and sentence[1:end].islower() and not is_name


def _with_article_for(word: str, before: str) -> str:
    ending = "n" if _VOWEL_SOUND.match(word.lower()) else ""
    return _ARTICLE.sub(lambda found: found[1][0] + ending + found[2], before)
