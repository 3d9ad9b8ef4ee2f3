"""A sentence's inline markup, and its places in a rewrite.

Markup is never made, dropped or reordered; only the text between it changes. So a document that
was well formed stays so.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from dress.inference.formats.spans import Role, Span, Style
from dress.text.differences import word_differences

_WORD = re.compile(r"[^\W_]+")
_ALIKE = str.maketrans("“”‘’–—‑\xa0\u202f", "\"\"''---  ")


class CannotCarry(Exception):
    """Its message is the reason for keeping the sentence."""


@dataclass(frozen=True)
class Markup:
    """A sentence is texts[0], marks[0], texts[1] and so on to the last text, then `tail`."""

    texts: list[str]
    is_free: list[bool]  # of each text: it has the sentence's ordinary style, so it may change
    marks: list[Span]
    tail: str

    def carry(self, output: str) -> list[str]:
        """The texts that spell `output` around the same marks."""
        parts = [self.texts[0]]  # texts at even places, marks at odd ones
        for mark, text in zip(self.marks, self.texts[1:], strict=True):
            parts += [mark.text, text]
        source, starts = "".join(parts), list(accumulate(map(len, parts), initial=0))
        output = _with_hard_spaces(source, output)
        free = [2 * index for index, is_free in enumerate(self.is_free) if is_free]
        texts, done, position = [""] * len(self.texts), -1, 0
        for place in [*self._pinned(parts, free), len(parts)]:
            start = end = len(output)
            if place < len(parts):
                start, end = _find(source, starts[place], starts[place + 1], output, position)
                if place % 2 == 0:
                    texts[place // 2] = output[start:end]
                elif parts[place].strip() and output[start:end] != parts[place]:
                    raise CannotCarry(f"the model's version changes '{parts[place]}'")
            if between := output[position:start]:
                if not (room := [each for each in free if done < each < place]):
                    raise CannotCarry("the model's version adds words where the markup has no room")
                texts[max(room, key=lambda each: bool(parts[each])) // 2] = between
            done, position = place, end
        return texts

    def _pinned(self, parts: list[str], free: list[int]) -> list[int]:
        """Marked words, and marks that stand alone among free ones, as a footnote's does."""
        pinned, alone, after_free = [], list[int](), False
        for place, part in enumerate(parts):
            if part:
                pinned += (alone if after_free else []) if place in free else [place]
                alone, after_free = [], place in free
            elif place % 2:
                alone.append(place)
        return pinned


def markup_of(spans: Sequence[Span], style: Style) -> tuple[int, int, Markup]:
    """The spans that a rewrite replaces, and their markup. `style` is in force before `spans`.

    Marks at either end, such as those around a whole sentence, are left outside.
    """
    styles = [span.style for span in spans if span.role is Role.TEXT and span.text.strip()]
    ordinary = min(styles, key=len, default=None)
    before = [style, *(span.style for span in spans)]
    filled = [index for index, span in enumerate(spans) if span.text]
    first, last = filled[0], filled[-1] + 1
    first = next((at for at in range(first, -1, -1) if before[at] == ordinary), first)
    last = next((at for at in range(last, len(before)) if before[at] == ordinary), last)
    texts, is_free, marks, loose = [""], [before[first] == ordinary], list[Span](), ""
    for span in spans[first:last]:
        if span.role is Role.TEXT:
            texts[-1] += span.text
        elif span.role is Role.LOOSE:
            loose += span.raw
        else:
            raw, text, loose = loose + span.raw, span.text, ""
            if marks and not texts[-1] and not is_free[-1]:  # as in "</b></a>"
                earlier, _, _ = marks.pop(), texts.pop(), is_free.pop()
                raw, text = earlier.raw + raw, earlier.text + text
            marks.append(Span(span.role, raw, text))
            texts.append("")
            is_free.append(span.style == ordinary)
    return first, last, Markup(texts, is_free, marks, loose)


def _find(source: str, start: int, end: int, output: str, earliest: int) -> tuple[int, int]:
    """Where source[start:end] is in the output. What has no word goes with the word before it."""
    old, new = _folded(source), _folded(output)
    words = [word.span() for word in _WORD.finditer(old)]
    own = [(a, b) for a, b in words if a < end and b > start]
    if not own and (marked := old[start:end].strip()):
        own = [(old.index(marked, start), old.index(marked, start) + len(marked))]
    if own:
        first, last = own[0][0], own[-1][1]
        shift = _locate(source, first, last, output) - first
        # Punctuation and spaces at its edges stay marked if they are still there.
        while (
            first > start and first + shift > earliest and new[first + shift - 1] == old[first - 1]
        ):
            first -= 1
        while last < end and new[last + shift : last + shift + 1] == old[last]:
            last += 1
        found = max(first, start) + shift, min(last, end) + shift
    else:
        at = _point(source, start, [word for word in words if word[1] <= start], output)
        found = at, at + (end > start and new[at : at + 1] == " ")
    if found[0] < earliest:
        raise CannotCarry("the model's version puts the marked words in another order")
    return found


def _point(source: str, at: int, words_before: list[tuple[int, int]], output: str) -> int:
    if not _WORD.search(source, at):
        stop = len(output.rstrip(".!?"))
        return stop if source[at:].strip() else len(output)
    if not words_before:
        return min(at, word.start()) if (word := _WORD.search(output)) else 0
    first, last = words_before[-1]
    place = _locate(source, first, last, output) + last - first
    if between := source[last:at]:
        following = re.match(r"[^\w\s]*" + " ?" * between[-1].isspace(), output[place:])
        place += following.end() if following else 0
    return place


def _locate(source: str, start: int, end: int, output: str) -> int:
    old, new = _folded(source), _folded(output)
    sought = old[start:end]
    edges = (r"(?<![^\W_])" * sought[0].isalnum(), r"(?![^\W_])" * sought[-1].isalnum())
    pattern = re.compile(f"{edges[0]}(?={re.escape(sought)}{edges[1]})")
    here, there = ([match.start() for match in pattern.finditer(text)] for text in (old, new))
    if len(here) == len(there) and start in here:
        return there[here.index(start)]
    # The words also occur elsewhere, so their neighbours must tell which these are.
    position = shift = 0
    for kind, before, after in word_differences(*(re.findall(r"\w+|\W", x) for x in (old, new))):
        size = len("".join(before))
        is_there = kind == "same" and position <= start < position + size and start + shift in there
        has_neighbour = len(_WORD.findall("".join(before))) > len(_WORD.findall(sought))
        if is_there and (len(here) == 1 or has_neighbour):
            return start + shift
        position, shift = position + size, shift + len("".join(after)) - size
    fault = "leaves no clear place for" if there else "loses"
    raise CannotCarry(f"the model's version {fault} the marked words '{source[start:end]}'")


def _folded(text: str) -> str:
    """Of the same length, without the differences that a model makes in passing."""
    return "".join(character.lower()[0] for character in text.translate(_ALIKE))


def _with_hard_spaces(source: str, output: str) -> str:
    for joined in re.findall(r"\b\w+(?:[\xa0\u202f]\w+)+", source):
        output = re.sub(rf"\b{joined.translate(_ALIKE)}\b", joined, output)
    return output
