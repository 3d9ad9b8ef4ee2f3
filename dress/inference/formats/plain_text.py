"""Plain text: line for line, or hard-wrapped, with paragraphs that run over several lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from dress.inference.formats.document import Document
from dress.inference.formats.spans import SENTENCE_END, Role, Span, Wrap, passages

_MARKUP = re.compile(r"\]\(|\[\^|</?[A-Za-z]|`[^`']+`|\*\w|\b_\w")
_MARKER = r"(?:[-*+•–]|\(?(?:\d{1,3}(?:\.\d{1,3})*|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})[.)])[ \t]+"
_LINE = re.compile(rf"(?P<margin>(?:[ \t]*>)*[ \t]*)(?P<marker>{_MARKER})?(?P<text>.*)", re.S)
_MAIL_HEADER = re.compile(r"(?:From|To|Cc|Bcc|Date|Sent|Subject|Reply-To):")
_COLUMNS = re.compile(r"\w(?: {3,}|\t)\S|^\|")
_NARROWEST = 40  # lines shorter than this were not wrapped


class _Line(NamedTuple):
    margin: str
    marker: str
    text: str

    @property
    def width(self) -> int:
        return len("".join(self).rstrip())

    @property
    def is_prose(self) -> bool:
        is_other = _MAIL_HEADER.match(self.text) or _COLUMNS.search(self.text)
        return any(map(str.isalnum, self.text)) and not is_other


def read(name: str, source: str, first_line: int = 1) -> Document:
    spans: list[Span] = []
    for line in source.split("\n"):
        spans += [Span(Role.OUTSIDE, line)] if _is_code(line) else _inline(line)
        spans.append(Span(Role.OUTSIDE, "\n"))
    return Document(name, {"": list(passages(spans[:-1], first_line))})


def read_wrapped(name: str, source: str) -> Document:
    lines = [_parsed(line) for line in source.split("\n")]
    paragraphs = [
        paragraph
        for _, block in groupby(lines, lambda line: line.is_prose)
        for paragraph in _paragraphs(list(block))
    ]
    width = max((line.width for each in paragraphs if each[1:] for line in each), default=0)
    spans: list[Span] = []
    for paragraph in paragraphs:
        spans += [*_paragraph_spans(paragraph, width), Span(Role.OUTSIDE, "\n")]
    return Document(name, {"": list(passages(spans[:-1]))})


def _parsed(line: str) -> _Line:
    match = _LINE.fullmatch(line)
    assert match
    return _Line(*match.groups(""))


def _is_code(line: str) -> bool:
    """Prose may be indented too, but then it ends like a sentence or is an item of a list."""
    if not line.startswith(("    ", "\t")) or _parsed(line).marker:
        return False
    text = line.strip()
    is_prose = SENTENCE_END.search(text[-10:]) or (text[:1].isupper() and text.endswith(":"))
    return not is_prose or text.startswith(("#", "//", ">>>", "$ ")) or text.endswith(('")', "')"))


def _inline(text: str) -> list[Span]:
    """Links and tags are pasted into plain text too."""
    if not _MARKUP.search(text):
        return [Span(Role.TEXT, text, text)]
    from dress.inference.formats.markdown_text import line_spans

    return line_spans(text)


def _paragraphs(block: Sequence[_Line]) -> Iterator[list[_Line]]:
    width = max(_NARROWEST, *(line.width for line in block))
    paragraph = [block[0]]
    for line, following in pairwise(block):
        # Where the next word would easily have fitted, the writer meant the line to end.
        is_full = line.width + 1 + len(following.text.partition(" ")[0]) > 0.8 * width
        is_open = not SENTENCE_END.search(line.text[-10:])
        is_half_full = line.width > width / 2
        ends_in_number = following.marker[:1].isalnum() and is_full and line.text[-1:].isalpha()
        if ends_in_number and not paragraph[0].marker:  # "on page", then "12. Next", is no list
            following = _Line(following.margin, "", following.marker + following.text)
        if (
            line.is_prose
            and not following.marker
            and line.margin.count(">") == following.margin.count(">")
            and (len(following.margin) <= len(line.margin + line.marker) or is_open)
            and (is_full or (is_open and is_half_full and following.text[:1].islower()))
        ):
            paragraph.append(following)
        else:
            yield paragraph
            paragraph = [following]
    yield paragraph


def _paragraph_spans(lines: Sequence[_Line], width: int) -> Iterator[Span]:
    first, lead = lines[0], lines[0].margin + lines[0].marker
    joined = " ".join(line.text.rstrip() for line in lines)
    if not first.is_prose or _is_code(lead + joined):
        yield Span(Role.OUTSIDE, "\n".join("".join(line) for line in lines))
        return
    prefix = lines[1].margin if lines[1:] else first.margin + " " * len(first.marker)
    wrap = Wrap(width, len(lead), prefix) if first.width <= width else None
    yield Span(Role.OUTSIDE, lead, wrap=wrap)
    # The lines are read as one, since a link may run over two, and the breaks are then put back.
    breaks, position = [], -1
    for line, following in pairwise(lines):
        position += len(text := line.text.rstrip()) + 1
        breaks.append((position, f"{line.text[len(text) :]}\n{following.margin}"))
    position = 0
    breaks.reverse()
    for span in _inline(joined):
        pieces, done = [], 0
        while breaks and (at := breaks[-1][0] - position) < len(span.raw):
            pieces += [span.raw[done:at], breaks.pop()[1]]
            done = at + 1
        pieces.append(span.raw[done:])
        position += len(span.raw)
        if span.role is not Role.TEXT:
            yield replace(span, raw="".join(pieces))
            continue
        for index, piece in enumerate(pieces):
            yield replace(span, raw=piece, text=" " if index % 2 else piece)
    yield Span(Role.OUTSIDE, lines[-1].text[len(lines[-1].text.rstrip()) :])
