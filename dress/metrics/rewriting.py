"""How far outputs depart from their sources, with no look at the references."""

import re
from collections.abc import Sequence

from dress.metrics.fkgl import count_sentences
from dress.metrics.normalizing import easse_tokens
from dress.text.abbreviations import LEADING, is_abbreviation
from dress.text.function_words import FUNCTION_WORDS

_STOPPED_WORD = re.compile(r"(?<![\w.])([\w.]+)\.(?= (\S+))")
# As in "Ph.D", "?!", "etc.," and the pause of "so ... what".
_INNER_MARKS = re.compile(r"\.{2,}(?= [a-z])|[.?!](?=[\w.?!]| ?[,;:])")


def rewriting_scores(sources: Sequence[str], outputs: Sequence[str]) -> dict[str, float]:
    """Means over the lines that have a source. A copy of the source gets 1 for all three.

    compression: characters of the output per character of the source.
    copies: the share of outputs that equal their source, apart from case and spacing.
    splits: sentences of the output per sentence of the source.
    """
    lines = [
        _measure(*pair) for pair in zip(sources, outputs, strict=True) if easse_tokens(pair[0])
    ]
    return {
        name: sum(line[column] for line in lines) / max(len(lines), 1)
        for column, name in enumerate(("compression", "copies", "splits"))
    }


def _measure(source: str, output: str) -> tuple[float, bool, float]:
    before, after = easse_tokens(source), easse_tokens(output)
    return (
        len(" ".join(after)) / len(" ".join(before)),
        "".join(after) == "".join(before),
        _sentences(output) / _sentences(source),
    )


def _sentences(line: str) -> int:
    """Outputs may be tokenised or in lower case, so a capital is no sign of a new sentence."""
    line = _STOPPED_WORD.sub(_without_abbreviating_stop, " ".join(line.split()))
    return count_sentences(easse_tokens(_INNER_MARKS.sub("", line)))


def _without_abbreviating_stop(match: re.Match[str]) -> str:
    word, after = match[1], match[2]
    if after.islower() or after.isdigit():
        word = word if is_abbreviation(word, after[:2]) else word.capitalize()
    # "U.S. The" ends a sentence. The rule is this score's own, so that no library can move it.
    first = after.lstrip("\"'“‘«([{¿¡`").rstrip(",")
    ends = word not in LEADING and first[:1].isupper() and first.lower() in FUNCTION_WORDS
    return word if is_abbreviation(word, after[:2]) and not ends else match[0]
