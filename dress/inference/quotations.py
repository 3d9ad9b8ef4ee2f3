"""Quotation marks and brackets: which of them pair up, and in what style they are typed."""

from typing import NamedTuple

import regex

_MARK = regex.compile(r"""``|''|["“”„«»()\[\]{}]|(?<!\w)['‘’](?!\d\ds\b|s\b)|['’](?!\w)""")
_APOSTROPHE = regex.compile(r"(?<=\w)['’](?=\w)|(?<=s)['’](?=\s)")
_KINDS = {
    mark: marks[0]
    for marks in (['"', "``", "''", *"“”„«»"], "'‘’", "()", "[]", "{}")
    for mark in marks
}
_OPENING, _EITHER = {"``", *"“„«‘([{"}, {'"', "'", "''"}
QUOTES = ('"', "'")


class Mark(NamedTuple):
    start: int
    end: int
    kind: str  # the plain opening mark
    opens: bool


class Marks(NamedTuple):
    pairs: list[tuple[Mark, Mark]]
    unpaired: list[Mark]  # in the order of the text


def find_marks(text: str) -> Marks:
    pairs: list[tuple[Mark, Mark]] = []
    still_open: list[Mark] = []
    stray: list[Mark] = []
    for found in _MARK.finditer(text):
        kind, (start, end) = _KINDS[found[0]], found.span()
        opener = still_open[-1] if still_open and still_open[-1].kind == kind else None
        mark = Mark(start, end, kind, _opens(found, opener and text[opener.start]))
        if mark.opens:
            still_open.append(mark)
        elif opener:
            pairs.append((still_open.pop(), mark))
        elif not _ends_a_word(found):
            stray.append(mark)
    return Marks(pairs, sorted(still_open + stray))


def _opens(found: regex.Match[str], opener: str | None) -> bool:
    if found[0] not in _EITHER:
        return found[0] in _OPENING and (opener, found[0]) != ("„", "“")
    before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
    if before.strip() and before not in "([{“‘":
        return after.isalnum() and not opener
    is_spaced = not after.strip() or after in ",.;:!?"
    return not is_spaced or bool(after and not opener and found[0] != "'")


def _ends_a_word(found: regex.Match[str]) -> bool:
    """As in the boys' dog, or a 12" record."""
    before = found.string[: found.start()][-1:]
    if _KINDS[found[0]] == "'":
        is_inside = found.string[found.end() :][:1].isspace()
        return not before.strip() or before.isdigit() or (is_inside and before in "sn")
    return found[0] == '"' and before.isdigit()


def unpaired(text: str) -> list[tuple[str, bool]]:
    return [(mark.kind, mark.opens) for mark in find_marks(text).unpaired]


def in_style_of(source: str, output: str) -> str:
    """The output, with its quotation marks and apostrophes as the source has them."""
    if len(apostrophes := set(_APOSTROPHE.findall(source))) == 1:
        output = _APOSTROPHE.sub(apostrophes.pop(), output)
    styles = {
        first.kind: (source[first.start : first.end], source[last.start : last.end])
        for first, last in find_marks(source).pairs
        if first.kind in QUOTES
    }
    any_style = next(iter(styles.values()), ())
    changes = [
        (mark, typed)
        for pair in find_marks(output).pairs
        if styles and pair[0].kind in QUOTES
        for mark, typed in zip(pair, styles.get(pair[0].kind) or any_style, strict=True)
    ]
    for mark, typed in sorted(changes, reverse=True):
        before, after = output[: mark.start], output[mark.end :]
        output = before + typed + after.lstrip() if mark.opens else before.rstrip() + typed + after
    return output
