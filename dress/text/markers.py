"""List markers and footnote marks: they stand beside a sentence and are no part of it."""

import regex

_BULLET = r"[•◦▪▫■□●○‣⁃·►➢✓☐☑]"
_LABEL = r"(?:\d{1,3}(?:\.\d{1,3}){0,5}[a-z]?|[A-Za-z]|[ivx]{2,6}|[IVX]{2,6})"
_LIST_MARKER = regex.compile(
    rf"""
    (?: {_BULLET} \s*+
      | (?! [A-Z]\.\s+(?:\p{{Ll}}|[A-Z]\.) | [a-z]\.\s+\d )    # E. coli, J. R. Reed, c. 1900
        (?: [-*+–—] | >{{1,9}} | \#{{1,6}} | \[(?:[ xX]|\d{{1,3}})\]
          | {_LABEL} (?:\.\)?|\)) | (?:\d{{1,3}})? (?:\({_LABEL}\)){{1,4}}
          | \d{{1,3}} (?:\.\d{{1,3}}){{1,5}} (?=\s+\p{{Lu}}\p{{Ll}}*\b)
        ) \s++
    ){{1,6}}
    """,
    regex.VERBOSE,
)

# Bare digits count only after a word's stop, and raised ones not after a unit, as in km².
FOOTNOTE = r"""(?x:
    \[ (?: \d{1,3} (?:[,–-]\ ?\d{1,3}){0,9} | [a-z] | \^[\w-]{1,30} | (?i:note|nb)\ \d{1,3}
         | [a-z]{1,15}\ needed ) \]
    | (?<=[.,;:!?"”’)]|\p{L}{3}) [⁰¹²³⁴-⁹†‡]{1,4}+
    | (?<=\p{Ll}{3}[.!?]["”’)]?) (?:\d{1,3}|\*{1,3}) (?!\S)
)"""


def list_marker(text: str, start: int = 0) -> str:
    """The marker that stands at `start`, if any, with the space after it."""
    found = _LIST_MARKER.match(text, start)
    return found[0] if found else ""
