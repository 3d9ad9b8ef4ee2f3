"""Progress bars on standard error, drawn only where someone can see them."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm


def progress(items: Iterable[Any] | None, description: str, **options: Any) -> Any:
    return tqdm(items, desc=description, disable=None, leave=False, dynamic_ncols=True, **options)
