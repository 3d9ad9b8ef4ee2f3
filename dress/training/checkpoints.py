"""Saving a training so that a kill at any moment loses only the last minutes."""

import hashlib
import io
import logging
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch

from dress.errors import UserError
from dress.text.writing import write_bytes

FORMAT_VERSION = 1

log = logging.getLogger(__name__)


class Checkpoints:
    """The last two, each named with its own checksum, so that a torn one is recognised."""

    def __init__(self, folder: Path, minutes: float) -> None:
        self.folder, self.seconds = folder, 60 * minutes
        self._saved_at = time.monotonic()

    @property
    def due(self) -> bool:
        return time.monotonic() - self._saved_at >= self.seconds

    def save(self, state: dict[str, Any]) -> None:
        buffer = io.BytesIO()
        torch.save({"format_version": FORMAT_VERSION, **state}, buffer)
        content = buffer.getbuffer()
        earlier = self._newest_first()
        number = int(earlier[0].name.split("-")[1]) + 1 if earlier else 1
        write_bytes(self.folder / f"checkpoint-{number:08}-{_checksum(content)}.pt", content)
        for path in earlier[1:]:
            path.unlink()
        self._saved_at = time.monotonic()

    def load(self) -> dict[str, Any] | None:
        for path in self._newest_first():
            content = path.read_bytes()
            if not path.stem.endswith(_checksum(content)):
                log.warning("%s is damaged; going back to the state before it.", path)
                path.unlink()
                continue
            state = torch.load(io.BytesIO(content), map_location="cpu", weights_only=True)
            if state["format_version"] > FORMAT_VERSION:
                raise UserError(f"{path} was written by a newer DRESS. Upgrade to resume from it.")
            return state
        return None

    def _newest_first(self) -> list[Path]:
        return sorted(self.folder.glob("checkpoint-*.pt"), reverse=True)


def _checksum(content: bytes | memoryview) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


class Stopped(SystemExit):
    """SIGTERM or Ctrl-C, raised only where the training's state is whole."""


class StopSignals:
    def __init__(self) -> None:
        self._received: int | None = None
        self._raise_at_once = False

    @contextmanager
    def caught(self) -> Iterator[None]:
        is_main = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGTERM, signal.SIGINT) if is_main else ()
        before = {number: signal.signal(number, self._receive) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """For work that changes no state, and may outlast the grace period before SIGKILL."""
        self.check()
        self._raise_at_once = True
        try:
            yield
        finally:
            self._raise_at_once = False

    def check(self) -> None:
        if self._received is not None:
            self._raise_at_once = False
            raise Stopped(128 + self._received)

    def _receive(self, number: int, _frame: object) -> None:
        self._received = number
        if self._raise_at_once:
            self.check()
