"""The download stage: one catalog entry's files, from DRESS_DATA or else the network, verified."""

import hashlib
import logging
import re
import shutil
from pathlib import Path

from dress.config.catalog import Download
from dress.config.locations import local_data
from dress.data.transfer import TransferError, transfer
from dress.data.unpacking import is_whole, unpack
from dress.errors import UserError
from dress.provenance.checksums import hash_file, hash_value
from dress.provenance.job import Job
from dress.provenance.recipe import RESULTS
from dress.text.writing import write_text

# Outside the store, so that a record outlives the download that it was made for.
FIRST_USE = RESULTS / "checksums"

_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|head|body|\?xml)", re.IGNORECASE)

log = logging.getLogger(__name__)


class UnreachableError(UserError):
    """No address gave the file, and DRESS_DATA does not hold it."""


def run(job: Job) -> None:
    downloads = {name: Download(**fields) for name, fields in job.settings["files"].items()}
    found: dict[str, Path] = {}
    for name, download in downloads.items():
        try:
            found[name] = obtain(download, job.work, FIRST_USE)
        except UnreachableError as error:
            others = [
                other for other in downloads if other != name and not _local(downloads[other])
            ]
            also = f" The same goes for {', '.join(others)}." if others else ""
            raise UserError(f"{error}{also}") from None
    for name, path in found.items():
        (job.out / name).parent.mkdir(parents=True, exist_ok=True)
        if downloads[name].unpack:
            unpack(path, job.out / name, name)
        elif path == _local(downloads[name]):
            shutil.copyfile(path, job.out / name)
        else:
            shutil.move(path, job.out / name)


def obtain(download: Download, folder: Path, records: Path) -> Path:
    """A verified copy: where it lies in DRESS_DATA, or else fetched into `folder`."""
    record = records / f"{download.local}.sha256"
    path = _local(download)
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


def _local(download: Download) -> Path | None:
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
