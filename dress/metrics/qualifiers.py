"""Words that keep a statement from being a plain fact, and whether a rewrite has lost them all."""

import re
from collections.abc import Iterator, Sequence

_CONDITION = r"if|unless|except|provided that|providing that|as long as|in the event|on condition"
_HEDGE = r"""
    may|might|could|possibly|perhaps|probably|presumably|apparently|likely|unlikely
    |(?:appears?|seems?) to
"""
_REPORT = r"""
    allege[sd]?|allegedly|reportedly|supposedly|according to|(?:claim|argue|insist|contend)\w* that
    |(?:thought|believed|reported|suspected) to
"""
_REPORTED = r"""
    sa(?:ys?|id|ying)|tells?|told|think\w*|thought|believe\w*|claim\w*|argue\w*|insist\w*
    |accuse\w*|report\w*|suspect\w*|shows?|showed|found|finds?|suggest\w*|based on|depend\w*
    |may|might|probably
"""
# For each kind, what shows it in a source, and what else may carry it in a rewrite.
_KINDS = {
    _CONDITION: r"""
        when|whenever|where|whether|only|but|otherwise|or|until|even|in case|apart from|other than
        |who|whose|not|without
    """,
    _HEDGE: r"""
        can|cannot|would|possible|maybe|chance|risk|sometimes|allow\w*|able|seem\w*|appear\w*
        |look\w*|expect\w*|think\w*|thought|believe\w*
    """,
    _REPORT: _REPORTED,
    "said|says": rf"{_REPORT}|{_REPORTED}|ask\w*|add(?:s|ed)|warn\w*|explain\w*|call\w*",
}


def _any_of(*lists: str) -> re.Pattern[str]:
    words = re.sub(r"\s*\n\s*", "", "|".join(lists))
    return re.compile(rf"\b(?:{words})\b")


_PATTERNS = [(_any_of(shown), _any_of(shown, carried)) for shown, carried in _KINDS.items()]


def lost_qualifiers(source: Sequence[str], output: Sequence[str]) -> Iterator[str]:
    """The source's first word of each kind of which the output has no sign."""
    # The month is no hedge.
    before, after = (" ".join(t.lower() for t in side if t != "May") for side in (source, output))
    for shown, carried in _PATTERNS:
        if (found := shown.search(before)) and not carried.search(after):
            yield found[0]
