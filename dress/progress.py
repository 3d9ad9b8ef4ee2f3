"""Progress: bars on standard error where someone can see them, and a file for `dress status`."""

import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from dress.text.writing import write_json

PACE = "pace.json"

_SECONDS_BETWEEN_NOTES = 2


def progress(items: Iterable[Any] | None, description: str, **options: Any) -> Any:
    return tqdm(items, desc=description, disable=None, leave=False, dynamic_ncols=True, **options)


class Pace:
    """Where a training is. Its time left is for all its epochs, though it may stop early."""

    def __init__(self, folder: Path, epochs: int | None) -> None:
        self._path, self._epochs = folder / PACE, epochs
        self._first: tuple[float, float] | None = None  # the time and the epochs done
        self._noted_at = -float("inf")

    def note(self, epoch: int, batch: int, batches: int) -> None:
        now, done = time.monotonic(), epoch - 1 + batch / batches
        began, before = self._first = self._first or (now, done)
        if now - self._noted_at < _SECONDS_BETWEEN_NOTES and batch > 1:
            return
        self._noted_at, left = now, None
        if self._epochs and done > before:
            left = round((self._epochs - done) * (now - began) / (done - before))
        place = {"epoch": epoch, "epochs": self._epochs, "batch": batch, "batches": batches}
        write_json(self._path, place | {"seconds_left": left})
