"""Word's .docx. Only the characters inside <w:t> change; runs, styles and other parts stay."""

import io
import re
import uuid
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from xml.sax.saxutils import escape

from lxml import etree

from dress.errors import UserError
from dress.inference.formats.document import XML_ESCAPES, Document
from dress.inference.formats.spans import (
    HEADING,
    Passage,
    Role,
    Span,
    Style,
    passages,
    text_spans,
)

MAX_UNPACKED_BYTES = 200 * 1024**2
MAX_XML_BYTES = 30 * 1024**2
MAX_MEMBERS = 5000
MAX_DEPTH = 256  # libxml2's own

_CONTENT_TYPES = "[Content_Types].xml"
_PROSE = re.compile(r"(?i)(?:wordprocessingml|ms-word)\.(?:.*\.main|footnotes|endnotes)\+xml")
_HEADING_STYLE = re.compile(r"(?i)heading|title|caption")
_CODE_STYLE = re.compile(r"(?i)code|verbatim|preformatted|source text|macro|^toc|bibliography")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_UNSEEN = {"lang", "noProof"}  # properties that make no difference to the eye
_LOOSE = {"r", "t", "proofErr", "lastRenderedPageBreak", "softHyphen"}
_BREAKS = {"br", "cr", "tab", "ptab"}
_FIXED = {"ins", "moveTo", "fldSimple", "ruby"}
# Drawings hold text boxes, of which Word keeps two copies that must agree.
_DRAWN = {"drawing", "pict", "object", "AlternateContent"}
_SKIPPED = {*_DRAWN, "rPr", "pPr", "oMath", "del", "moveFrom"}


def read(name: str, content: bytes) -> Document:
    members = _unpacked(name, content)
    types = _parsed(name, members, _CONTENT_TYPES)
    listed = [(each.get("PartName", "").lstrip("/"), each.get("ContentType", "")) for each in types]
    prose = [part for part, kind in listed if part and _PROSE.search(kind)]
    if "word/document.xml" in members and "word/document.xml" not in prose:
        prose.append("word/document.xml")
    if not prose:
        raise UserError(f"{name} is not a Word document. Save it as .docx.")
    styled = [part for part, kind in listed if kind.endswith("wordprocessingml.styles+xml")]
    reader = _Reader(_style_names(_parsed(name, members, styled[0])) if styled else {})
    parts = {
        part: reader.read(_parsed(name, members, part))
        for part in sorted(prose, key=lambda part: "notes" in part)
    }
    return Document(name, parts, XML_ESCAPES, archive=members, unit="paragraph")


def _unpacked(name: str, content: bytes) -> dict[str, bytes]:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(
            f"{name} is encrypted, or in the old .doc format. Save it as .docx with no password."
        )
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS:
                raise UserError(f"{name} has {len(members):,} parts; the limit is {MAX_MEMBERS:,}.")
            if (size := sum(each.file_size for each in members)) > MAX_UNPACKED_BYTES:
                limit = f"the limit is {MAX_UNPACKED_BYTES:,}"
                raise UserError(f"{name} unpacks to {size:,} bytes; {limit}.")
            if any(each.flag_bits & 1 for each in members):
                raise UserError(f"{name} is encrypted. Save it with no password.")
            if any(each.compress_type not in (0, zipfile.ZIP_DEFLATED) for each in members):
                raise zipfile.BadZipFile
            # With a size, no more is unpacked than was declared.
            return {each.filename: archive.open(each).read(each.file_size + 1) for each in members}
    except UserError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError):
        raise UserError(f"{name} is damaged, or is no .docx file. Save it again.") from None


def _parsed(name: str, members: Mapping[str, bytes], part: str) -> etree._Element:
    if part not in members:
        raise UserError(f"{name} is damaged, or is no .docx file: it has no {part}.")
    if (size := len(members[part])) > MAX_XML_BYTES:
        raise UserError(
            f"{name}: {part} unpacks to {size:,} bytes; the limit is {MAX_XML_BYTES:,}."
        )
    try:
        root = etree.fromstring(members[part], etree.XMLParser(resolve_entities=False))
    except etree.XMLSyntaxError as error:
        if "depth" in str(error):
            raise UserError(f"{name} is nested past the limit of {MAX_DEPTH} elements.") from None
        raise UserError(f"{name} is damaged: {part}, line {error.lineno}, is not XML.") from None
    if root.getroottree().docinfo.doctype:
        raise UserError(f"{name} is damaged: {part} has a DOCTYPE, which Word does not allow.")
    return root


def _tag(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _attribute(element: etree._Element | None, name: str = "val") -> str:
    pairs = [] if element is None else element.items()
    return next((value for key, value in pairs if key.endswith("}" + name)), "")


def _is_outlined(element: etree._Element) -> bool:
    return _attribute(element.find("{*}pPr/{*}outlineLvl")) not in ("", "9")


def _style_names(styles: etree._Element) -> dict[str, str]:
    """By id, which differs between languages. Each has the name of the style it is based on too."""
    found = {_attribute(each, "styleId"): each for each in styles.iterfind("{*}style")}
    names = {
        key: _attribute(each.find("{*}name")) + " heading" * _is_outlined(each)
        for key, each in found.items()
    }
    return {
        key: f"{names[key]} {names.get(_attribute(each.find('{*}basedOn')), '')}"
        for key, each in found.items()
    }


class _Reader:
    """Takes the text out of the tree, so that its serialisation is all the markup in between."""

    def __init__(self, style_names: Mapping[str, str]) -> None:
        self._style_names, self._paragraphs = style_names, 0
        self._open_fields = 0  # one may run over many paragraphs, as a table of contents does

    def read(self, root: etree._Element) -> list[str | Passage]:
        hole = uuid.uuid4().hex
        found: list[tuple[Span, list[Span], int]] = []
        for paragraph in list(root.iter("{*}p")):
            if any(_tag(each) in _SKIPPED for each in paragraph.iterancestors()):
                continue
            self._paragraphs += 1
            for element, gap, spans in list(self._paragraph(paragraph)):
                found.append((gap, spans, self._paragraphs))
                element.text = hole
                element.set(_SPACE, "preserve")
        xml = etree.tostring(root.getroottree(), encoding="UTF-8", standalone=True).decode()
        *gaps, end = xml.split(hole)
        everything, numbers = list[Span](), list[int]()
        for raw, (gap, spans, number) in zip(gaps, found, strict=True):
            everything += [replace(gap, raw=raw), *spans]
            numbers += [number] * (1 + len(spans))
        return [*passages(everything, numbers=numbers), end]

    def _paragraph(
        self, paragraph: etree._Element
    ) -> Iterator[tuple[etree._Element, Span, list[Span]]]:
        """Each <w:t>, with what the markup before it amounts to, and its text."""
        name = self._style_name(paragraph.find("{*}pPr/{*}pStyle"))
        rows = paragraph.iterancestors("{*}tr")
        is_heading = _HEADING_STYLE.search(name) or _is_outlined(paragraph)
        is_heading = is_heading or any(row.find("{*}trPr/{*}tblHeader") is not None for row in rows)
        between, last = set[str](), None
        for element in _walk(paragraph):
            tag = _tag(element)
            if tag == "fldChar":
                step = {"begin": 1, "end": -1}.get(_attribute(element, "fldCharType"), 0)
                self._open_fields = max(self._open_fields + step, 0)
            if tag != "t" or not element.text or _CODE_STYLE.search(name) or _is_hidden(element):
                is_editors_place = tag.startswith("bookmark") and "_GoBack" in element.values()
                between.add("r" if is_editors_place or tag == "bookmarkEnd" else tag)
                continue
            style = _style(element) | ({HEADING} if is_heading else set())
            if last is None:
                gap = Span(Role.OUTSIDE, "", style=style)
            elif between & _BREAKS:
                gap = Span(Role.BREAK, "", style=style)
            elif "noBreakHyphen" in between:
                gap = Span(Role.FIXED, "", "-", style)
            else:
                is_loose = between <= _LOOSE and (style, _container(element)) == last
                gap = Span(Role.LOOSE if is_loose else Role.MARK, "", style=style)
            text = element.text
            text = text if element.get(_SPACE) == "preserve" else text.strip(" \t\r\n")
            raw = escape(text, {"\n": "&#10;", "\r": "&#13;"})
            if self._is_fixed(element):
                yield element, gap, [Span(Role.FIXED, raw, text, style)]
            else:
                yield element, gap, list(text_spans(raw, style, entities=True))
            between, last = set(), (style, _container(element))

    def _style_name(self, reference: etree._Element | None) -> str:
        return self._style_names.get(_attribute(reference), _attribute(reference))

    def _is_fixed(self, text: etree._Element) -> bool:
        """Fields, tracked insertions, code, and the content of controls that Word fills itself."""
        controls = [each.find("{*}sdtPr") for each in text.iterancestors("{*}sdt")]
        kinds = {_tag(kind) for each in controls if each is not None for kind in each}
        return bool(
            self._open_fields
            or any(_tag(each) in _FIXED for each in text.iterancestors())
            or kinds & {"dataBinding", "showingPlcHdr", "date", "dropDownList", "lock"}
            or _CODE_STYLE.search(self._style_name(text.getparent().find("{*}rPr/{*}rStyle")))
        )


def _walk(parent: etree._Element) -> Iterator[etree._Element]:
    for child in parent:
        if (tag := _tag(child)) not in ("rPr", "pPr"):
            yield child
        if tag not in _SKIPPED and tag != "p":
            yield from _walk(child)


def _container(text: etree._Element) -> etree._Element | None:
    """What holds its run: the paragraph, a link or a control."""
    return text.getparent().getparent()


def _is_hidden(text: etree._Element) -> bool:
    vanish = text.getparent().find("{*}rPr/{*}vanish")
    return vanish is not None and _attribute(vanish) not in ("0", "false")


def _style(text: etree._Element) -> Style:
    style = {"a" for _ in text.iterancestors("{*}hyperlink")}
    for each in text.getparent().iterfind("{*}rPr/*"):
        if _attribute(each) == "superscript":
            style.add("sup")
        elif _tag(each) not in _UNSEEN and _attribute(each) not in ("000000", "auto"):  # black
            style.add(f"{_tag(each)} {sorted(each.items())}")
    return Style(style)
