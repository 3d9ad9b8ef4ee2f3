"""The one place that turns a user's bytes into lines, however the file was saved."""

import io
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from charset_normalizer import from_bytes

from dress.errors import UserError

MAX_FILE_BYTES = 2 * 1024**3
MAX_LINE_CHARACTERS = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT = "not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark. Save it as UTF-8."
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"%PDF-", b"\xd0\xcf\x11\xe0")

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
    newline = None if b"\r" in head.rstrip(b"\r\0") and b"\n" not in head else "\n"  # old Macs
    # UTF-16 cannot be cut at a newline byte, which may be half of another character.
    read = stream.read if b"\0" in head else stream.readline
    number, warned = 0, False
    while piece := read(MAX_FILE_BYTES):
        # With no chunk to judge, the first encoding that fits wins. If judged, "£5" is misread.
        match = from_bytes(
            piece, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
        ).best()
        if match is None:
            raise UserError(f"{name}, line {number + 1}: {_NOT_TEXT}")
        for line in io.StringIO(str(match), newline=newline):
            number += 1
            # Joined files carry a byte-order mark in the middle too.
            line = line.removeprefix("\ufeff").rstrip("\r\n")
            if "\0" in line:
                raise UserError(f"{name}, line {number}: {_NOT_TEXT}")
            if len(line) > MAX_LINE_CHARACTERS:
                limit = f"the limit of {MAX_LINE_CHARACTERS:,} characters"
                raise UserError(f"{name}, line {number}: longer than {limit}.")
            if match.encoding == "cp1252" and not warned:
                log.warning("%s, line %d: not UTF-8; reading it as Windows-1252.", name, number)
                warned = True
            yield line
