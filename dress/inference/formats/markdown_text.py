"""CommonMark with tables, footnotes and formulas. The parser's tokens are traced to the source."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from dress.errors import UserError
from dress.inference.formats.document import Document, Escapes
from dress.inference.formats.html_page import CODE, INLINE, VOID
from dress.inference.formats.spans import (
    HEADING,
    PLAIN,
    TEMPLATE_TAG,
    Role,
    Span,
    Style,
    passages,
    text_spans,
)

MAX_LEVELS = 40  # a list takes two, for itself and its item
MAX_PARAGRAPH_CHARACTERS = 100_000

_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(?!\n).*?\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
# A task's box, an alert's kind, a definition's colon.
_LEAD = re.compile(r"\[[ xX]\]\s+|\[![A-Za-z]+\][^\n]*\n?|:\s+")
_DIRECTIVE = re.compile(r"^\s*(?::::|!!!|import .* from |export )", re.M)
_FIXED = rf"{TEMPLATE_TAG}|\[\[[^\[\]]+\]\]"
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)")
_ESCAPES: Escapes = [
    (r"\\(?![\p{L}\p{N} ])|[`|]|(?<! )\*|\*(?! )|~(?=~)|<(?=[A-Za-z/!?])|&(?=#?\w+;)", r"\$&"),
    (r"(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|\](?=\()|\[(?=\^)", r"\$&"),
    (r"^(?:>|[-+](?= )|#(?=#* ))|(?<=^[0-9]+)[.)](?= )", r"\$&"),
]


def read(name: str, source: str) -> Document:
    return Document(name, {"": list(passages(list(_spans(name, source))))}, _ESCAPES)


def line_spans(line: str) -> list[Span]:
    """For a line of plain text, in which a backslash or an ampersand is only itself."""
    is_readable = len(line) <= MAX_PARAGRAPH_CHARACTERS
    spans = is_readable and _inline(line, _parser(is_plain=True), {}, PLAIN, lambda a, b: line[a:b])
    return spans or [Span(Role.TEXT, line, line)]


@cache
def _parser(is_plain: bool = False) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_LEVELS + 2})
    parser.enable(["table", "strikethrough"]).disable(["inline", "text_join"])
    parser.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    if is_plain:
        parser.disable(["escape", "entity", "math_inline"])
    ruler = parser.inline.ruler
    for name, rule in list(zip(ruler.get_active_rules(), ruler.getRules(""), strict=True)):
        ruler.at(name, _noting_end(rule))
    return parser


def _noting_end(rule: Callable[[StateInline, bool], bool]) -> Callable[[StateInline, bool], bool]:
    """Inline tokens have no positions of their own."""

    def noting(state: StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        if (matched := rule(state, silent)) and len(state.tokens) > count:
            state.tokens[-1].meta = {**state.tokens[-1].meta, "end": state.pos}
        return matched

    return noting


def _spans(name: str, source: str) -> Iterator[Span]:
    front = match[0] if (match := _FRONT_MATTER.match(source)) else ""
    environment: dict[str, Any] = {}
    tokens = _parser().parse("\n" * front.count("\n") + source[len(front) :], environment)
    _check_limits(name, tokens)
    starts = list(accumulate((len(line) + 1 for line in source.split("\n")), initial=0))
    done = searched = 0
    for opening, token in pairwise(tokens):
        if token.type != "inline" or not token.map or not token.content:
            continue
        is_cell = opening.tag in ("td", "th")
        content = token.content.replace("|", r"\|") if is_cell else token.content
        lines = [line.lstrip(" \t") for line in content.split("\n")]
        places: list[int] = []  # of each character of the content, in the source
        for row, line in enumerate(lines, token.map[0]):
            find = source.find if is_cell else source.rfind
            if (at := find(line, max(searched, starts[row]), starts[row + 1] - 1)) < 0:
                break
            searched = at + len(line)
            places += range(at, searched + 1)
        content = "\n".join(lines)
        if len(places) <= len(content) or _DIRECTIVE.search(content):
            continue
        if lead := _LEAD.match(content):
            content, places = content[lead.end() :], places[lead.end() :]
        style = PLAIN if opening.tag in ("p", "td") else Style({HEADING})
        raw = _slicer(source, places)
        if spans := _inline(content, _parser(), environment, style, raw):
            yield Span(Role.OUTSIDE, source[done : places[0]], style=style)
            yield from spans
            done = places[-1]
    yield Span(Role.OUTSIDE, source[done:])


def _slicer(source: str, places: Sequence[int]) -> Callable[[int, int], str]:
    return lambda start, end: source[places[start] : places[end]]


def _check_limits(name: str, tokens: Sequence[Token]) -> None:
    for token in tokens:
        place = f"{name}, line {token.map[0] + 1}" if token.map else name
        if token.level > MAX_LEVELS:
            raise UserError(f"{place}: nested past the limit of {MAX_LEVELS} levels.")
        if token.type == "inline" and len(token.content) > MAX_PARAGRAPH_CHARACTERS:
            limit = f"the limit of {MAX_PARAGRAPH_CHARACTERS:,} characters"
            raise UserError(f"{place}: a paragraph is longer than {limit}.")


def _inline(
    content: str,
    parser: MarkdownIt,
    environment: dict[str, Any],
    outer: Style,
    raw: Callable[[int, int], str],
) -> list[Span] | None:
    """None if the tokens do not add up to the content, which then had better stay as it is."""
    tokens = parser.inline.parse(content, parser, environment, [])
    spans, opened, position = list[Span](), list[str](), 0
    for index, token in enumerate(tokens):
        start, kind = position, token.type
        if kind == "text" or token.tag in ("em", "strong", "s"):
            spelled = token.content if kind == "text" else token.markup
            position += len(spelled)
            if content[start:position] != spelled and "code" not in opened:
                return None
        else:
            position = start + 1 if kind == "link_open" else token.meta["end"]
        position = min(position, len(content))
        source, (tag, nesting) = raw(start, position), _tag(token)
        if kind == "link_open" and _is_its_own_label(tokens, index, content):
            opened.append("code")
        elif nesting > 0:
            opened.append(tag)
        elif nesting < 0 and opened:
            opened.pop()
        style = outer | set(opened)
        if kind in ("text", "text_special", "softbreak"):
            text = " " if kind == "softbreak" else token.content
            if not CODE.isdisjoint(opened) or "s" in opened or token.info == "escape":
                spans.append(Span(Role.FIXED, source, text, style))
            elif kind == "text":
                spans += text_spans(source, style, fixed=_FIXED)
            else:
                spans.append(Span(Role.TEXT, source, text, style))
        elif kind == "hardbreak" or tag == "br":
            spans.append(Span(Role.BREAK, source, style=style))
        elif kind == "code_inline" or kind.startswith("math") or (tag and tag not in INLINE):
            spans.append(Span(Role.FIXED, source, " ".join(token.content.split()), style))
        else:
            spans.append(Span(Role.MARK, source, style=style))
    return spans if position == len(content) else None


def _tag(token: Token) -> tuple[str, int]:
    """An element's name, and whether it opens or closes here. "<name>" is taken for a word."""
    if token.type == "html_inline" and (match := _TAG.match(token.content)):
        tag = match[2].lower()
        is_paired = tag in INLINE - VOID and not token.content.endswith("/>")
        return tag, is_paired * (-1 if match[1] else 1)
    return (token.tag if token.nesting else ""), token.nesting


def _is_its_own_label(tokens: Sequence[Token], index: int, content: str) -> bool:
    """Whether a link's words are what it points by, as in [this] or <https://example.org>."""
    closing = next(
        tokens[at] for at in range(index, len(tokens)) if tokens[at].type == "link_close"
    )
    end = closing.meta["end"]
    return not content.endswith(")", 0, end) and not re.search(
        r"\]\[[^\[\]]+\]$", content[max(end - 1000, 0) : end]
    )
