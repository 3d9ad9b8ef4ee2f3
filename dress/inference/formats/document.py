"""A document as it was read, and how new text is written into it. So does review/writing.js."""

import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import regex

from dress.inference.formats.spans import Passage, Wrap

# Patterns and replacements, in the syntax that Python and JavaScript share. "$&" is the match.
Escapes = Sequence[tuple[str, str]]
XML_ESCAPES: Escapes = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")]
CONTROLS = r"[\x00-\x08\x0a-\x1f\ufffe\uffff]"
BREAKABLE = "\0"  # stands for a space at which a line may end; no format allows it in a file
# At the start of a line, these would open a list, a quotation, a heading or the like.
OPENS_BLOCK = r"^(?:[-+*•=_~`|:]+$|[#><]|```|~~~|\(?(?:[0-9]+|[a-z])[.)]$)"


@dataclass(frozen=True)
class Document:
    name: str
    parts: Mapping[str, Sequence[str | Passage]]  # by name in the archive; else there is one
    escapes: Escapes = ()
    only_ascii: bool = False  # new text has numeric references for all else
    encoding: str = "utf-8"
    has_bom: bool = False
    newline: str = "\n"
    archive: Mapping[str, bytes] = field(default_factory=dict)
    original: bytes | None = None
    unit: str = "line"  # what a passage's number counts

    @property
    def passages(self) -> list[Passage]:
        return [each for part in self.parts.values() for each in part if isinstance(each, Passage)]

    def escape(self, text: str) -> str:
        for pattern, replacement in [(CONTROLS, " "), *self.escapes]:
            template = replacement.replace("\\", "\\\\").replace("$&", r"\g<0>")
            text = regex.sub(pattern, template, text)
        return text.encode("ascii", "xmlcharrefreplace").decode() if self.only_ascii else text

    def sources(self, passages: Iterable[str]) -> dict[str, str]:
        """Each part's source, with these in the place of its passages."""
        new = iter(passages)
        return {
            name: "".join(each if isinstance(each, str) else next(new) for each in part)
            for name, part in self.parts.items()
        }

    def encode(self, sources: Mapping[str, str]) -> bytes:
        if self.archive:
            return packed({**self.archive, **{name: xml.encode() for name, xml in sources.items()}})
        text = "\ufeff" * self.has_bom + "".join(sources.values()).replace("\n", self.newline)
        return text.encode(self.encoding, "xmlcharrefreplace")


def packed(members: Mapping[str, bytes]) -> bytes:
    """Undated, so that the same content gives the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def fill(source: str, wrap: Wrap) -> str:
    """Not textwrap's, which would also break inside markup, or before a list's marker."""
    first, *words = [word for word in source.split(BREAKABLE) if word] or [""]
    pieces, column = [first], wrap.column + len(first)
    for word in words:
        column += 1 + len(word)
        if column > wrap.width and not regex.search(OPENS_BLOCK, word):
            pieces.append(f"\n{wrap.prefix}{word}")
            column = len(wrap.prefix) + len(word)
        else:
            pieces.append(f" {word}")
    return "".join(pieces)
