"""A verified copy of a catalog's file, from DRESS_DATA or else the network."""

import hashlib
import logging
import re
from pathlib import Path

from dress.config.catalog import Download
from dress.config.locations import local_data
from dress.data.transfer import TransferError, transfer
from dress.data.unpacking import is_whole
from dress.errors import UserError
from dress.provenance.checksums import hash_file, hash_value
from dress.text.writing import write_text

_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body|\?xml)", re.IGNORECASE)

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
    if (download.unpack or download.local.endswith(".zip")) and not is_whole(path):
        return "it is not a whole zip or tar archive"
    return None


def _mismatch(kind: str, found: str, expected: str, authority: str) -> str | None:
    return None if found == expected else f"its {kind} is {found}, but {authority} has {expected}"


def _git_sha1(path: Path) -> str:
    header = f"blob {path.stat().st_size}\0".encode()
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()
