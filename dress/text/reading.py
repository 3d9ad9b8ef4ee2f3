"""The one place that turns a user's bytes into lines, however the file was saved."""

import codecs
import io
import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from dress.errors import UserError

MAX_FILE_BYTES = 2 * 1024**3
MAX_LINE_CHARACTERS = 1_000_000

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"%PDF-", b"\xd0\xcf\x11\xe0")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")

log = logging.getLogger(__name__)


def read_lines(path: Path | str) -> list[str]:
    """Lines without their ends. U+2028, form feeds and the like do not end a line."""
    return list(iter_lines(path))


def read_text(path: Path | str) -> str:
    return "".join(f"{line}\n" for line in iter_lines(path))


def read_parallel(paths: Sequence[Path | str]) -> list[list[str]]:
    """The lines of each file, which must all have as many as the first."""
    files = [read_lines(path) for path in paths]
    require_equal_lengths(paths, [len(lines) for lines in files])
    return files


def require_equal_lengths(names: Sequence[Path | str], counts: Sequence[int]) -> None:
    for name, count in zip(names, counts, strict=True):
        if count != counts[0]:
            raise UserError(
                f"{name} has {count} lines but {names[0]} has {counts[0]}. "
                "Give one line per source; an empty line is allowed."
            )


def iter_lines(path: Path | str) -> Iterator[str]:
    try:
        size = Path(path).stat().st_size
        if size > MAX_FILE_BYTES:
            raise UserError(f"{path} has {size:,} bytes; the limit is {MAX_FILE_BYTES:,}.")
        with open(path, "rb") as stream:
            yield from stream_lines(stream, str(path))
    except FileNotFoundError:
        raise UserError(f"{path} does not exist.") from None
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None


def stream_lines(stream: io.BufferedReader, name: str) -> Iterator[str]:
    """Lines of an open file or a pipe, one at a time, so that memory stays flat."""
    head = stream.peek(4096)
    if head.startswith(_PACKED):
        raise UserError(f"{name} is an archive, PDF or office document. Save it as plain text.")
    newline = "\r" if b"\r" in head.rstrip(b"\r\0") and b"\n" not in head else "\n"
    text = io.TextIOWrapper(stream, _encoding(head), errors="surrogateescape", newline=newline)
    number, warned = 0, False
    try:
        while line := text.readline(MAX_LINE_CHARACTERS + 3):
            number += 1
            # Joined files carry a byte-order mark in the middle too.
            line = line.removeprefix("\ufeff")
            if not line:
                continue
            line = line.strip("\n").rstrip("\r")
            _check_line(line, f"{name}, line {number}")
            if not line.isascii() and _STRAY_BYTE.search(line):
                if not warned:
                    log.warning("%s, line %d: not UTF-8; reading it as Windows-1252.", name, number)
                line, warned = _STRAY_BYTE.sub(_as_windows_1252, line), True
            yield line
    except UnicodeError:
        raise UserError(f"{name} is damaged {text.encoding} text. Save it as UTF-8.") from None
    finally:
        if not stream.closed:
            text.detach()


def _encoding(head: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # UTF-16 without a mark shows as a zero in every other byte.
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 > min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def _check_line(line: str, place: str) -> None:
    if len(line) > MAX_LINE_CHARACTERS:
        raise UserError(f"{place}: longer than the limit of {MAX_LINE_CHARACTERS:,} characters.")
    if "\0" in line:
        raise UserError(f"{place}: holds a zero byte, so this is not text. Save it as UTF-8.")


def _as_windows_1252(match: re.Match[str]) -> str:
    return bytes([ord(match[0]) - 0xDC00]).decode("cp1252", errors="replace")
