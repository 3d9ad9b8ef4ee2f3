"""Fetching one address over HTTP, with progress, resuming and retries."""

import logging
import ssl
from pathlib import Path
from time import sleep
from typing import Any

import requests
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from dress.progress import progress

ATTEMPTS = 5  # in a row without progress; the waits between them double from one second
LONGEST_WAIT = 300  # seconds
TIMEOUT = (10, 60)  # seconds to connect, and between bytes
MAX_BYTES = 16 * 1024**3

_PASSING_STATUSES = (408, 425, 429, 500, 502, 503, 504)

log = logging.getLogger(__name__)


class TransferError(Exception):
    """Says in a few words why an address gave no file."""


class _PassingError(TransferError):
    def __init__(self, reason: str, wait: float = 0) -> None:
        super().__init__(reason)
        self.wait = wait


def transfer(address: str, partial: Path) -> None:
    """Bring `partial` to the whole content at `address`, keeping what it already holds."""
    sizes = [_size(partial)]

    def wait(state: Any) -> float:
        if _size(partial) > max(sizes):
            sizes.append(_size(partial))
            state.attempt_number = 1
        return max(state.outcome.exception().wait, wait_exponential()(state))

    def warn(state: Any) -> None:
        error = state.outcome.exception()
        log.warning("%s: %s; trying again in %.0f s.", address, error, state.upcoming_sleep)

    passing, stop = retry_if_exception_type(_PassingError), stop_after_attempt(ATTEMPTS)
    retrying = Retrying(sleep, stop, wait, passing, before_sleep=warn, reraise=True)
    retrying(_attempt, address, partial)


def _attempt(address: str, partial: Path) -> None:
    start, version = _size(partial), partial.with_name(f"{partial.name}.version")
    # A range counts the bytes as they are sent, so they must come uncompressed.
    headers = {"Accept-Encoding": "identity"}
    if start:
        headers["Range"] = f"bytes={start}-"
        if version.exists():
            headers["If-Range"] = version.read_text()
    try:
        with requests.get(address, headers=headers, stream=True, timeout=TIMEOUT) as response:
            sent_range = response.headers.get("Content-Range", "")
            resumed = response.status_code == 206 and sent_range.startswith(f"bytes {start}-")
            if response.status_code in (206, 416) and not resumed:
                partial.unlink(missing_ok=True)
                raise _PassingError("the server cannot resume")
            _check_status(response)
            _keep_version(response, version)
            _save(response, partial, start if resumed else 0)
            total = sent_range.rpartition("/")[2]
            if resumed and total.isdigit() and _size(partial) < int(total):
                raise _PassingError("the server sent only a part")
    except requests.exceptions.SSLError as error:
        if _is_bad_certificate(error):
            raise TransferError("its certificate cannot be verified") from None
        raise _PassingError("the secure connection failed") from None
    except requests.exceptions.ChunkedEncodingError:
        raise _PassingError("the connection dropped") from None
    except (requests.ConnectionError, requests.Timeout):
        raise _PassingError("no connection") from None
    except requests.RequestException as error:
        raise TransferError(str(error).rstrip(".")) from None


def _is_bad_certificate(error: BaseException | None) -> bool:
    """Requests and urllib3 each wrap the cause, and call every fault of TLS an SSLError."""
    if error is None or isinstance(error, ssl.SSLCertVerificationError):
        return error is not None
    return _is_bad_certificate(error.__cause__ or error.__context__)


def _check_status(response: requests.Response) -> None:
    status = f"HTTP {response.status_code} {response.reason}"
    if response.status_code in _PASSING_STATUSES:
        try:
            wait = Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
        except InvalidHeader:
            wait = 0
        if wait > LONGEST_WAIT:
            raise TransferError(f"{status}; try again in {wait:.0f} seconds")
        raise _PassingError(status, wait)
    if response.status_code not in (200, 206):
        raise TransferError(status)


def _keep_version(response: requests.Response, version: Path) -> None:
    """So that the start of one version of a file is never joined to the end of the next."""
    tag = response.headers.get("ETag", "")
    strong = tag if not tag.startswith("W/") else ""
    if mark := strong or response.headers.get("Last-Modified"):
        version.write_text(mark)
    else:
        version.unlink(missing_ok=True)


def _save(response: requests.Response, partial: Path, start: int) -> None:
    length = response.headers.get("Content-Length", "")
    total = start + int(length) if length.isdigit() else None
    too_large = TransferError(f"larger than the limit of {MAX_BYTES:,} bytes")
    if total and total > MAX_BYTES:
        raise too_large
    name = response.url.partition("?")[0].rpartition("/")[2]
    with (
        partial.open("ab" if start else "wb") as file,
        progress(None, name, total=total, initial=start, unit="B", unit_scale=True) as bar,
    ):
        for chunk in response.iter_content(64 * 1024):
            bar.update(file.write(chunk))
            if file.tell() > MAX_BYTES:
                raise too_large


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
