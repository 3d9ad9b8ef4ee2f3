"""Which format a file is in, and its bytes as a document. A parser is imported only when needed."""

import codecs
import io
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from dress.errors import UserError
from dress.inference.formats import plain_text
from dress.inference.formats.document import Document
from dress.text.reading import stream_lines

FORMATS = ("text", "wrapped", "markdown", "html", "docx")
SUFFIXES = {
    ".txt": "text",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".docx": "docx",
}
MAX_TEXT_BYTES = 5 * 1024**2
MAX_DOCX_BYTES = 50 * 1024**2


def format_of(path: Path) -> str:
    return SUFFIXES.get(path.suffix.lower(), "text")


def open_document(path: Path, kind: str) -> Document:
    try:
        with open(path, "rb") as stream:
            return read_document(stream, str(path), kind)
    except FileNotFoundError:
        raise UserError(f"{path} does not exist.") from None
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None


def read_document(stream: BinaryIO, name: str, kind: str) -> Document:
    limit = MAX_DOCX_BYTES if kind == "docx" else MAX_TEXT_BYTES
    if len(content := stream.read(limit + 1)) > limit:
        raise UserError(f"{name} is larger than the limit of {limit:,} bytes. Split it.")
    if kind == "docx":
        from dress.inference.formats import word_file

        return replace(word_file.read(name, content), original=content)
    narrow = content.replace(b"\0", b"")  # so that line ends are seen in UTF-16 too
    lines = list(stream_lines(io.BufferedReader(io.BytesIO(content)), name))
    source = "\n".join(lines).replace("\r", "\n") + "\n" * narrow.endswith((b"\n", b"\r"))
    has_bom = narrow.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    document = _parsed(name, source, kind)
    # A page names its encoding, so it has to stay in it. A byte-order mark overrules that name.
    if kind == "html" and not has_bom and content.decode(errors="ignore").encode() != content:
        document = replace(document, encoding="windows-1252")
    newline = "\r\n" if b"\r\n" in narrow else "\n"
    return replace(document, has_bom=has_bom, newline=newline, original=content)


def _parsed(name: str, source: str, kind: str) -> Document:
    if kind == "markdown":
        from dress.inference.formats import markdown_text

        return markdown_text.read(name, source)
    if kind == "html":
        from dress.inference.formats import html_page

        return html_page.read(name, source)
    return (plain_text.read_wrapped if kind == "wrapped" else plain_text.read)(name, source)
