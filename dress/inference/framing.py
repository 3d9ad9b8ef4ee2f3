"""What is taken off a sentence before a model reads it, and put back around the rewrite."""

from typing import NamedTuple

import regex

from dress.inference.quotations import QUOTES, find_marks, in_style_of
from dress.text.markers import FOOTNOTE, list_marker

_LAST_FOOTNOTES = regex.compile(rf"(?r)(?:[ ]?{FOOTNOTE})+$")
_JOINER = regex.compile(r"(?r)(?<=[,;]) +(?:and|or|and/or|but)$")  # ends an item of a list
_INITIAL = regex.compile(r"[A-Z]\. ")
_PAUSES, _STOPS = tuple(",;:"), tuple(".!?…")


class Frame(NamedTuple):
    before: str
    inside: str
    after: str

    @property
    def text(self) -> str:
        """For the model, which knows only sentences that end with a stop."""
        if self.inside.endswith(_PAUSES):
            return self.inside[:-1] + "."
        return self.inside + "." if self._stops_outside else self.inside

    @property
    def _stops_outside(self) -> bool:
        return bool(self.after) and self.inside[-1:].isalnum()

    def around(self, rewrite: str) -> str:
        rewrite = in_style_of(self.inside, rewrite)
        if self.inside.endswith(_PAUSES):
            rewrite = rewrite.rstrip(".,;: ") + self.inside[-1]
            if self.inside[0].islower() and rewrite.partition(" ")[0] not in (
                "I",
                *self.inside.split(),
            ):
                rewrite = rewrite[:1].lower() + rewrite[1:]
        elif self._stops_outside:
            rewrite = rewrite.removesuffix(".")
        if _INITIAL.fullmatch(self.before):
            # "J. Smith" looks like an item of a list, until the name turns up further on.
            name = regex.split(r"\W", self.inside)[0]
            if name and (moved := regex.search(rf"(?<=\w ){name}\b", rewrite)):
                return (
                    rewrite[: moved.start()] + self.before + rewrite[moved.start() :] + self.after
                )
        return self.before + rewrite + self.after


def frame(sentence: str) -> Frame:
    """Sets aside what joins it to a list, final footnote marks, and the marks that enclose it."""
    start, end = len(list_marker(sentence)), len(sentence)
    if joiner := _JOINER.search(sentence[start:]):
        end -= len(joiner[0])
    while True:
        if footnotes := _LAST_FOOTNOTES.search(sentence[start:end]):
            end -= len(footnotes[0])
        first, last = _within_marks(sentence[start:end])
        if (first, last) == (0, end - start):
            return Frame(sentence[:start], sentence[start:end], sentence[end:])
        start, end = start + first, start + last


def _within_marks(text: str) -> tuple[int, int]:
    """Of a quotation that runs over several sentences, the speaker is set aside with the mark."""
    pairs, unpaired = find_marks(text)
    for first, last in pairs:
        if first.start == 0 and text[last.end :] in ("", "."):
            return _without_space(text, first.end, last.start)
    for mark in unpaired:
        before, after = text[: mark.start], text[mark.end :]
        if mark.opens and (
            not before or (before.rstrip().endswith(_PAUSES) and after[:1].isupper())
        ):
            return _without_space(text, mark.end, len(text))
        is_speech = after.startswith(",") and mark.kind in QUOTES
        if not mark.opens and (
            before.endswith(_PAUSES + _STOPS) or after in ("", ".") or is_speech
        ):
            return _without_space(text, 0, mark.start)
    return 0, len(text)


def _without_space(text: str, start: int, end: int) -> tuple[int, int]:
    start = end - len(text[start:end].lstrip())
    return start, start + len(text[start:end].rstrip())
