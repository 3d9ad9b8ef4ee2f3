"""What every format is read into: stretches of the source, which add up to exactly the source."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

Style = frozenset[str]  # such as {"strong", "a"}
PLAIN: Style = frozenset()
HEADING = "heading"  # in a style: shown to the editor, and never to the model

ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});?"
TEMPLATE_TAG = r"\{[{%#.:][^{}]{0,500}\}\}?"
SENTENCE_END = re.compile(r"""[.!?…]["'”’)\]]*\s*$""")


class Role(Enum):
    TEXT = auto()
    FIXED = auto()  # read as words, but never changed: code, a field
    MARK = auto()  # inline markup, which has its place among the words
    LOOSE = auto()  # markup whose place does not matter, as between two runs of one style
    BREAK = auto()  # a forced line break or a tab
    OUTSIDE = auto()  # no part of any prose


class Wrap(NamedTuple):
    width: int
    column: int  # at which the first line's text starts
    prefix: str  # of each further line


@dataclass(frozen=True, slots=True)
class Span:
    role: Role
    raw: str
    text: str = ""  # as a reader sees it; if it is not `raw`, the span cannot be cut
    style: Style = PLAIN  # in force at its end
    wrap: Wrap | None = None  # for the prose that follows, if the format prescribes it


@dataclass(frozen=True)
class Passage:
    """A paragraph, a list item or a cell."""

    spans: Sequence[Span]
    style: Style  # in force at its start
    line: int
    wrap: Wrap | None
    is_wrapped: bool  # if not, `wrap` is only what its lines suggest

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def is_heading(self) -> bool:
        return HEADING in self.style


def text_spans(
    raw: str, style: Style, *, entities: bool = False, spaces: bool = False, fixed: str = "(?!)"
) -> Iterator[Span]:
    """`entities` are decoded, runs of `spaces` read as one, and what matches `fixed` is fixed."""
    entity = ENTITY if entities else "(?!)"
    space = r"[ \t\n]{2,}|[\t\n]" if spaces else "(?!)"
    for index, part in enumerate(re.split(f"({fixed})|({entity})|({space})", raw)):
        if part:
            text = (part, " ".join(part.split()), html.unescape(part), " ")[index % 4]
            yield Span(Role.FIXED if index % 4 == 1 else Role.TEXT, part, text, style)


def passages(
    spans: Sequence[Span], first_line: int = 1, numbers: Sequence[int] | None = None
) -> Iterator[str | Passage]:
    """The source, in order. `numbers` places each span, where counting line ends would not do."""
    spans = list(_as_read(spans))
    lines = numbers or list(accumulate((x.raw.count("\n") for x in spans), initial=first_line))
    start, column, opening = 0, 0, Span(Role.OUTSIDE, "")
    for index, span in enumerate([*spans, opening]):
        if span.role is not Role.OUTSIDE:
            continue
        filled = [
            at
            for at in range(start, index)
            if spans[at].raw.strip() or spans[at].role is not Role.TEXT
        ]
        if any(spans[at].text.strip() for at in filled):
            first, last = filled[0], filled[-1] + 1
            yield (before := raw_of(spans[start:first]))
            column = _column(column, before)
            wrap = opening.wrap or _wrap(spans[first:last], column)
            yield Passage(spans[first:last], opening.style, lines[first], wrap, bool(opening.wrap))
            column, start = _column(column, raw_of(spans[first:last])), last
        yield (after := raw_of(spans[start:index]) + span.raw)
        start, column, opening = index + 1, _column(column, after), span


def raw_of(spans: Sequence[Span]) -> str:
    return "".join(span.raw for span in spans)


def is_soft_break(span: Span) -> bool:
    return span.role is Role.TEXT and "\n" in span.raw


def _as_read(spans: Sequence[Span]) -> Iterator[Span]:
    """A break ends the passage, as in an address, unless a sentence clearly goes on after it."""
    before = ""
    for index, span in enumerate(spans):
        if span.role is Role.BREAK:
            after = "".join(each.text for each in spans[index + 1 : index + 6]).lstrip()
            goes_on = before[-1:].isalpha() or before.endswith(",")
            if goes_on and re.match(r"[a-z]\w*(?![\w.)@:])|[a-z]{3,}\.(?!\w)", after):
                span = replace(span, role=Role.FIXED, text=" ")
            else:
                span = replace(span, role=Role.OUTSIDE)
        elif "sup" in span.style and span.text and _is_note(span, before):
            span = replace(span, role=Role.MARK, text="")
        before = "" if span.role is Role.OUTSIDE else span.text.rstrip() or before
        yield span


def _is_note(raised: Span, before: str) -> bool:
    """A note's number is in a link or brackets, or follows punctuation. An exponent does not."""
    return "a" in raised.style or raised.text.startswith("[") or not before[-1:].isalnum()


def _column(column: int, raw: str) -> int:
    return len(raw) - raw.rindex("\n") - 1 if "\n" in raw else column + len(raw)


def _wrap(spans: Sequence[Span], column: int) -> Wrap | None:
    if (first := next(filter(is_soft_break, spans), None)) is None:
        return None
    lines = (" " * column + raw_of(spans)).split("\n")
    return Wrap(max(map(len, lines)), column, first.raw.rpartition("\n")[2])
