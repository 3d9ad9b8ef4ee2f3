"""Any text as ASCII that pdflatex sets with no package and in any font encoding."""

import re
import unicodedata

_SPECIAL = {
    **{mark: f"\\{mark}" for mark in "%&_#{}"},
    # In braces, these cannot be taken for options of the row before, or join into ligatures.
    **{mark: f"{{{mark}}}" for mark in "[]*`"},
    "$": r"{\upshape\char36}",  # \$ would bring in a font that may exist only as a bitmap
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}\allowbreak{}",
    '"': r"\texttt{\char34}",
    "‘": "{`}",
    "’": "{'}",
    "“": "{``}",
    "”": "{''}",
    "–": r"\textendash{}",
    "—": r"\textemdash{}",
    "…": r"\ldots{}",
    "−": "$-$",
    "±": r"$\pm$",
    "×": r"$\times$",
    "→": r"$\rightarrow$",
    "°": r"$^\circ$",
    "£": r"$\mathsterling$",
    "§": r"$\mathsection$",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "Æ": r"\AE{}",
    "œ": r"\oe{}",
    "Œ": r"\OE{}",
    "ø": r"\o{}",
    "Ø": r"\O{}",
    "ł": r"\l{}",
    "Ł": r"\L{}",
    "ı": r"\i{}",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)
_LONGEST_WORD = 14  # characters between the places where a line may break


def escape(text: str) -> str:
    """A character that the fonts lack is shown by its code, such as [U+4E2D]."""
    return "".join(" " if part.isspace() else _word(part) for part in re.split(r"(\s+)", text))


def unbreakable(text: str) -> list[str]:
    """The stretches of `escape(text)` inside which no line can end."""
    words = (w.replace("+", " +") if len(w) > _LONGEST_WORD else w for w in printed(text).split())
    return [part[: _LONGEST_WORD + 1] for part in " ".join(words).replace("-", "- ").split()]


def printed(text: str) -> str:
    """The characters that `escape(text)` puts on the page, for judging its size."""
    return "".join(
        character if character.isspace() or _spell(character) else _code(character)
        for character in unicodedata.normalize("NFC", text)
    )


def _word(word: str) -> str:
    parts, unbroken = [], 0
    for character in unicodedata.normalize("NFC", word):
        unbroken = 0 if character == "|" else unbroken + 1
        if unbroken > _LONGEST_WORD or (character == "+" and len(word) > _LONGEST_WORD):
            # The penalty makes this a last resort.
            parts.append(r"\penalty500{}")
            unbroken = 0
        parts.append(_spell(character) or rf"\allowbreak{{{_code(character)}}}")
    return re.sub(r"([-,])(?=\1)", r"\1{}", "".join(parts))


def _spell(character: str) -> str | None:
    if character in _SPECIAL:
        return _SPECIAL[character]
    if " " <= character <= "~":
        return character
    parts = unicodedata.normalize("NFD", character)
    letter, accent = parts[0], parts[1:]
    if letter.isascii() and letter.isalpha() and accent in _ACCENTS:
        return f"\\{_ACCENTS[accent]}{{{letter}}}"
    return None


def _code(character: str) -> str:
    return f"[U+{ord(character):04X}]"
