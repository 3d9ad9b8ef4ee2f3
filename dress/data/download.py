"""A verified copy of a catalog's file, from DRESS_DATA or else the network, and its unpacking."""

import hashlib
import logging
import re
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from dress.config.catalog import Download, stays_inside
from dress.config.locations import local_data
from dress.data.transfer import TransferError, transfer
from dress.errors import UserError
from dress.provenance.checksums import hash_file, hash_value
from dress.text.writing import write_text

_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body|\?xml)", re.IGNORECASE)

MAX_UNPACKED_BYTES = 32 * 1024**3

_DAMAGED = (tarfile.TarError, zipfile.BadZipFile, zlib.error, EOFError)

log = logging.getLogger(__name__)


class UnreachableError(UserError):
    """No address gave the file, and DRESS_DATA does not hold it."""


def obtain(download: Download, folder: Path, records: Path) -> Path:
    """A verified copy: where it lies in DRESS_DATA, or else fetched into `folder`."""
    record = records / f"{download.local}.sha256"
    path = local_copy(download)
    if path is None:
        path = folder / download.local
        if not path.exists() or _fault(path, download, record):
            _fetch(download, path, record)
    elif fault := _fault(path, download, record):
        raise UserError(f"{path} cannot be used: {fault}. Replace it, or remove it to download it.")
    if not (download.sha256 or download.git_sha1 or record.exists()):
        write_text(record, f"{hash_file(path)}\n")
        log.warning(
            "No checksum is known for %s, so this copy is taken on trust. "
            "Its SHA-256 is now in %s, and later copies must match it.",
            path.name,
            record,
        )
    return path


def local_copy(download: Download) -> Path | None:
    folder = local_data()
    return folder / download.local if folder and (folder / download.local).is_file() else None


def _fetch(download: Download, path: Path, record: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    failures = []
    for address in download.addresses:
        try:
            return _fetch_from(address, download, path, record)
        except TransferError as error:
            failures.append(f"{address} ({error})")
    folder = local_data()
    place = folder / download.local if folder else f"DIR/{download.local} and set DRESS_DATA=DIR"
    raise UnreachableError(
        f"Could not download {path.name} from {' or '.join(failures) or 'any address'}. "
        f"Try again, or fetch it elsewhere and put it at {place}."
    )


def _fetch_from(address: str, download: Download, path: Path, record: Path) -> None:
    partial = path.with_name(f"{path.name}.{hash_value(address)[:8]}.partial")
    was_begun = partial.exists()
    transfer(address, partial)
    if fault := _fault(partial, download, record):
        partial.unlink()
        if not was_begun:
            raise TransferError(fault)
        # The fault may lie in what an earlier run left.
        _fetch_from(address, download, path, record)
    else:
        partial.replace(path)


def _fault(path: Path, download: Download, record: Path) -> str | None:
    with path.open("rb") as file:
        head = file.read(1024)
    if not head:
        return "it is empty"
    if _WEB_PAGE.match(head) and not download.local.endswith((".html", ".xml")):
        return "it is a web page, not the data"
    if download.sha256:
        return _mismatch("SHA-256", hash_file(path), download.sha256, "the catalog")
    if download.git_sha1:
        return _mismatch("git SHA-1", _git_sha1(path), download.git_sha1, "the catalog")
    if record.exists():
        return _mismatch("SHA-256", hash_file(path), record.read_text().strip(), str(record))
    if (download.unpack or download.local.endswith(".zip")) and not _is_whole(path):
        return "it is not a whole zip or tar archive"
    return None


def _mismatch(kind: str, found: str, expected: str, authority: str) -> str | None:
    return None if found == expected else f"its {kind} is {found}, but {authority} has {expected}"


def _git_sha1(path: Path) -> str:
    header = f"blob {path.stat().st_size}\0".encode()
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()


class _Member(NamedTuple):
    name: str
    size: int
    is_file: bool
    open: Callable[[], Any]


def _is_whole(archive: Path) -> bool:
    try:
        with _open(archive) as opened:
            return bool(list(_members(opened)))
    except _DAMAGED:
        return False


def unpack(archive: Path, folder: Path, name: str) -> None:
    """No member is trusted: all are checked before any is written. `name` is for messages."""
    try:
        with _open(archive) as opened:
            members = list(_members(opened))
            _check_members(members, name)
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


def _check_members(members: list[_Member], name: str) -> None:
    for member in members:
        if not stays_inside(member.name):
            raise UserError(f"{name} is refused: {member.name!r} points outside its folder.")
        if not member.is_file:
            raise UserError(f"{name} is refused: {member.name!r} is a link or a special file.")
    if sum(member.size for member in members) > MAX_UNPACKED_BYTES:
        raise UserError(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes.")
