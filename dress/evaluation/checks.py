"""Inputs that would get a score, but a misleading one."""

import logging
import re
import unicodedata
from collections.abc import Mapping, Sequence

from dress.errors import UserError
from dress.metrics.base import Lines
from dress.metrics.sari import PAPER_WEIGHT
from dress.text.function_words import FUNCTION_WORDS

# A last word with its mark attached, perhaps inside closing quotes: `done.` but not `done .`.
_ATTACHED_MARK = re.compile(r"""[^\s.?!][.?!]+["'”’)\]]*$""")
_DETACHED_MARK = re.compile(r"""\s[.?!]+[\s"'”’)\]]*$""")
_ENDING = 20  # characters of a line that are enough to tell
_WORD = re.compile(r"\w{2,}")
_SEARCHES = 100  # lines for which a better source is looked for
_SEPARATOR = re.compile(r"\t|\|\|\|")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]{4}")

log = logging.getLogger(__name__)


def check_test_set(sources: Lines, references: Sequence[Lines], variant: str, name: str) -> None:
    if variant != "paper":
        return
    if _mostly_ends_in(_ATTACHED_MARK, sources):
        raise UserError(
            f"{name} is not tokenised, and the paper variant does not tokenise the source, so "
            "its SARI would be inflated. Give a tokenised source, or use the easse variant."
        )
    if len(references) != PAPER_WEIGHT:
        harm = " With one, an empty output beats real systems." if len(references) == 1 else ""
        log.warning(
            f"warning: the paper's SARI assumes {PAPER_WEIGHT} references, not {len(references)}."
            f"{harm} Use it only to compare with the printed table."
        )


def check_lines(sources: tuple[str, Lines], references: Sequence[tuple[str, Lines]]) -> None:
    """Each text comes with its name."""
    if _is_unspaced(sources[1]):
        log.warning(
            "warning: %s has no spaces between its words, so whole clauses count as words. "
            "Put spaces between the words of every file.",
            sources[0],
        )
    for name, lines in references:
        pairs = zip(sources[1], lines, strict=True)
        if blank := _where([bool(source.strip()) and not line.strip() for source, line in pairs]):
            log.warning(
                "warning: %s is blank on %s. A blank counts as a reference that deletes "
                "everything, which moves SARI and BLEU. Fill it in, or leave those lines out.",
                name,
                blank,
            )
        if joined := _where([bool(_SEPARATOR.search(line.strip())) for line in lines]):
            log.warning(
                "warning: %s has a tab or ||| on %s. Such a line counts as one long reference. "
                "If it holds several, give each a file of its own.",
                name,
                joined,
            )


def mismatch(sources: Lines, outputs: Lines, references: Sequence[Lines] = ()) -> str:
    """The end of a sentence about outputs that seem to belong to other sources, or "" if none do.

    An output strays if its source and references have under a third of its content words.
    """
    known, written = list(map(_content, sources)), list(map(_content, outputs))
    strays = [
        len(words) > 1
        and _share(words, known[line]) < 1 / 3
        and _share(words, known[line].union(*(_content(file[line]) for file in references))) < 1 / 3
        for line, words in enumerate(written)
    ]
    if not any(strays) or _is_unspaced(sources):
        return ""
    problem = "seems to belong to other sentences: "
    problem += f"it shares few words with the source on {_where(strays)}"
    remedy = "Check the test set and the order of the lines."
    for line in [line for line, is_stray in enumerate(strays) if is_stray][:_SEARCHES]:
        for other, words in enumerate(known if len(written[line]) > 3 else ()):
            if _share(written[line], words) > 0.7:
                return f"{problem}, and line {line + 1} fits source {other + 1}. {remedy}"
    return f"{problem}. {remedy}" if 3 * sum(strays) > len(strays) else ""


def _content(line: str) -> set[str]:
    """The words' beginnings, so that endings do not matter."""
    return {word[:5] for word in _WORD.findall(line.lower()) if word not in FUNCTION_WORDS}


def _share(words: set[str], known: set[str]) -> float:
    return len(words & known) / len(words)


def _is_unspaced(lines: Lines) -> bool:
    return 2 * sum(1 for line in lines if _UNSPACED.search(line) and line.count(" ") < 3) > len(
        lines
    )


def _where(found: Sequence[bool]) -> str:
    if not any(found):
        return ""
    more = f" and {sum(found) - 1:,} more" if sum(found) > 1 else ""
    return f"line {found.index(True) + 1}{more}"


def check_belonging(
    sources: Lines, outputs: Mapping[str, Lines], references: Sequence[Lines]
) -> None:
    for name, lines in outputs.items():
        if problem := mismatch(sources, lines, references):
            log.warning("warning: %s %s", name, problem)
        if place := _where(list(map(_accents_differ, sources, lines))):
            log.warning(
                "warning: %s encodes accents unlike the source on %s, so those words count as "
                "changed. Normalise all files to Unicode's NFC.",
                name,
                place,
            )


def _accents_differ(source: str, output: str) -> bool:
    """Whether one has as a letter and a combining mark what the other has as one character."""
    sides = ((source, output), (output, source))
    return any(set(unicodedata.normalize("NFC", a)).difference(a) & set(b) for a, b in sides)


def check_outputs(
    outputs: Mapping[str, Lines], references: Sequence[Lines], against: str = "references"
) -> None:
    """13a splits off most punctuation, but it cannot match `ca n't` or `-LRB-` with plain text."""
    for theirs, ours, state, remedy in [
        (_ATTACHED_MARK, _DETACHED_MARK, f"tokenised but the {against} are not", "Detokenise"),
        (_DETACHED_MARK, _ATTACHED_MARK, f"not tokenised but the {against} are", "Tokenise"),
    ]:
        for name, lines in outputs.items() if _mostly_ends_in(theirs, references[0]) else ():
            if _mostly_ends_in(ours, lines):
                log.warning(
                    f"warning: %s is {state}, so tokens such as n't and -LRB- count as errors. "
                    f"{remedy} it for scores that compare with others'.",
                    name,
                )


def _mostly_ends_in(mark: re.Pattern[str], lines: Lines) -> bool:
    endings = [line.rstrip()[-_ENDING:] for line in lines if line.strip()]
    return 2 * sum(1 for ending in endings if mark.search(ending)) > len(endings)
