"""Lines in batches, without waiting for a full batch from a slow pipe or a person."""

from collections.abc import Iterable, Iterator
from queue import Queue
from threading import Thread

_BATCH_LINES = 256
_BATCH_CHARACTERS = 200_000


def ready_batches(lines: Iterable[str], wait: bool = False) -> Iterator[list[str]]:
    """Whatever has arrived, up to a bound. An error in reading follows the lines before it.

    With `wait` all batches are full, so that a file is cut alike at every run.
    """
    queue: Queue[str | Exception | None] = Queue(_BATCH_LINES)

    def read() -> None:
        try:
            for line in lines:
                queue.put(line)
            queue.put(None)
        except Exception as error:
            queue.put(error)

    Thread(target=read, daemon=True).start()
    batch: list[str] = []
    size = 0
    while isinstance(item := queue.get(), str):
        batch.append(item)
        size += len(item)
        if (queue.empty() and not wait) or len(batch) == _BATCH_LINES or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
    if item is not None:
        raise item
