"""HTML. Python's parser tells where each tag is, so that all else can stay byte for byte."""

import html
import re
from collections.abc import Iterator, Sequence
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from typing import NamedTuple

from dress.errors import UserError
from dress.inference.formats.document import XML_ESCAPES, Document
from dress.inference.formats.spans import (
    ENTITY,
    HEADING,
    TEMPLATE_TAG,
    Role,
    Span,
    passages,
    text_spans,
)

MAX_DEPTH = 256

_Attributes = Sequence[tuple[str, str | None]]


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


CODE = _names("code kbd samp tt var")
VOID = _names("area base br col embed hr img input link meta param source track wbr")
INLINE = CODE | _names(
    "a abbr acronym b bdi bdo big cite data del dfn em font i img input ins label mark nobr "
    "picture q rp rt ruby s small source span strike strong sub sup time u wbr button select "
    "option optgroup output svg math"
)
_FIXED = CODE | _names("button del label output q rt s select strike svg math")
_UNREAD = _names("address iframe nav noframes pre script style template textarea title xmp")
_HEADINGS = _names("caption dt h1 h2 h3 h4 h5 h6 legend summary th")
_BLOCKS = _names(
    "article aside blockquote body center dd details div dl fieldset figcaption figure footer form "
    "head header hr html li main menu ol p section table tbody td tfoot thead tr ul"
)
# An end tag may be left out: each start tag ends these, if they are open in the same list or table.
_ENDS = {
    **dict.fromkeys(["dd", "dt"], _names("dd dt")),
    **dict.fromkeys(["td", "th"], _names("td th caption")),
    "tr": _names("tr td th caption"),
    **{name: _names(name) for name in ("a", "li", "option", "p")},
}
_SCOPES = _names("dl menu ol select table ul")


class _Event(NamedTuple):
    position: int
    kind: str
    tag: str = ""
    attributes: dict[str, str | None] = {}


class _Element(NamedTuple):
    tag: str
    style: frozenset[str] = frozenset()
    is_fixed: bool = False
    is_unread: bool = False
    is_inline: bool = False
    is_foreign: bool = False


class _Events(HTMLParser):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.found: list[_Event] = []
        self._lines = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=0))

    def _add(self, kind: str, tag: str = "", attributes: _Attributes = ()) -> None:
        line, column = self.getpos()
        self.found.append(_Event(self._lines[line - 1] + column, kind, tag, dict(attributes)))

    def handle_starttag(self, tag: str, attrs: _Attributes) -> None:
        self._add("empty" if tag in VOID else "start", tag, attrs)

    def handle_startendtag(self, tag: str, attrs: _Attributes) -> None:
        self._add("empty", tag)

    def handle_endtag(self, tag: str) -> None:
        self._add("end", tag)

    def handle_data(self, data: str) -> None:
        self._add("text")

    def handle_comment(self, data: str) -> None:
        self._add("comment")

    def handle_decl(self, decl: str) -> None:
        self._add("comment")

    handle_pi = unknown_decl = handle_comment


def read(name: str, source: str) -> Document:
    parts = {"": list(passages(list(_spans(name, source))))}
    # New text spells a character as the page does, and keeps a page of unknown encoding ASCII.
    own = {html.unescape(each): each for each in re.findall(ENTITY, source) if each.endswith(";")}
    named = [(sign, each) for sign, each in own.items() if len(sign) == 1 and not sign.isascii()]
    is_unicode = re.search(r"""(?i)charset\s*=\s*["']?utf""", source)
    return Document(
        name, parts, [*XML_ESCAPES, *named], only_ascii=source.isascii() and not is_unicode
    )


def _spans(name: str, source: str) -> Iterator[Span]:
    parser = _Events(source)
    try:
        parser.feed(f"{source}<hr>")  # the tag flushes the text; close() can take quadratic time
    except AssertionError:
        raise UserError(f"{name}, line {parser.getpos()[0]}: this is not HTML.") from None
    if not parser.found or parser.found[-1].position != len(source):
        line = parser.getpos()[0]
        raise UserError(f"{name}, line {line}: a tag, comment or script is never closed.")
    stack = [_Element("")]
    yield Span(Role.OUTSIDE, source[: parser.found[0].position])
    for event, following in pairwise(parser.found):
        raw, outer = source[event.position : following.position], stack[-1]
        if event.kind == "text":
            yield from _text(raw, outer)
            continue
        element = _apply(event, stack)
        if len(stack) > MAX_DEPTH + 1:
            line = source.count("\n", 0, event.position) + 1
            raise UserError(f"{name}, line {line}: nested past the limit of {MAX_DEPTH} elements.")
        role = Role.MARK if element.is_inline else Role.OUTSIDE
        yield Span(Role.BREAK if event.tag == "br" else role, raw, style=stack[-1].style)


def _text(raw: str, element: _Element) -> Iterator[Span]:
    if element.is_unread or (element.is_foreign and not element.is_inline):
        yield Span(Role.MARK if element.is_inline else Role.OUTSIDE, raw, style=element.style)
    elif element.is_fixed or element.is_foreign:
        yield Span(Role.FIXED, raw, re.sub(r"\s+", " ", html.unescape(raw)), element.style)
    else:
        yield from text_spans(raw, element.style, entities=True, spaces=True, fixed=TEMPLATE_TAG)


def _apply(event: _Event, stack: list[_Element]) -> _Element:
    """Opens or closes an element, and returns it."""
    if event.kind == "end":
        for depth in range(len(stack) - 1, 0, -1):
            if (element := stack[depth]).tag == event.tag:
                del stack[depth:]
                return element
    elif event.kind == "start" and event.tag in _ENDS:
        for depth in range(len(stack) - 1, 0, -1):
            if stack[depth].tag in _SCOPES:
                break
            if stack[depth].tag in _ENDS[event.tag]:
                del stack[depth:]
    tag, attributes, outer = event.tag, event.attributes, stack[-1]
    is_inline = tag not in _BLOCKS | _HEADINGS | _UNREAD  # as browsers treat an unknown tag
    language = attributes.get("lang")
    element = _Element(
        tag,
        outer.style | ({HEADING} if tag in _HEADINGS else {tag} if is_inline else set()),
        outer.is_fixed or tag in _FIXED or attributes.get("translate") == "no",
        outer.is_unread or tag in _UNREAD,
        is_inline,
        not language.lower().startswith("en") if language else outer.is_foreign,
    )
    if event.kind == "start":
        stack.append(element)
    return element
