"""Unpacking zip and tar archives without trusting their members."""

import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from dress.config.catalog import stays_inside
from dress.errors import UserError

MAX_UNPACKED_BYTES = 32 * 1024**3

_DAMAGED = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError)


class _Member(NamedTuple):
    name: str
    size: int
    is_file: bool
    open: Callable[[], Any]


def is_whole(archive: Path) -> bool:
    try:
        with _open(archive) as opened:
            return bool(list(_members(opened)))
    except _DAMAGED:
        return False


def unpack(archive: Path, folder: Path, name: str) -> None:
    """Every member is checked before any is written. `name` is for messages."""
    try:
        with _open(archive) as opened:
            members = list(_members(opened))
            _check(members, name)
            folder.mkdir(parents=True, exist_ok=True)
            for member in members:
                (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                with member.open() as content, (folder / member.name).open("wb") as copy:
                    shutil.copyfileobj(content, copy)
    # RuntimeError is zipfile's word for a password or an unknown compression.
    except (*_DAMAGED, RuntimeError, OSError) as error:
        raise UserError(f"{name} cannot be unpacked: {error}.") from None


def _open(archive: Path) -> zipfile.ZipFile | tarfile.TarFile:
    return zipfile.ZipFile(archive) if zipfile.is_zipfile(archive) else tarfile.open(archive)


def _members(archive: zipfile.ZipFile | tarfile.TarFile) -> Iterator[_Member]:
    if isinstance(archive, zipfile.ZipFile):
        for info in archive.infolist():
            if not info.is_dir():
                is_file = not stat.S_ISLNK(info.external_attr >> 16)
                yield _Member(info.filename, info.file_size, is_file, partial(archive.open, info))
    else:
        for item in archive:
            if not item.isdir():
                yield _Member(
                    item.name, item.size, item.isfile(), partial(archive.extractfile, item)
                )


def _check(members: list[_Member], name: str) -> None:
    for member in members:
        if not stays_inside(member.name):
            raise UserError(f"{name} is refused: {member.name!r} points outside its folder.")
        if not member.is_file:
            raise UserError(f"{name} is refused: {member.name!r} is a link or a special file.")
    if sum(member.size for member in members) > MAX_UNPACKED_BYTES:
        raise UserError(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")
