"""Results as aligned columns for people, or as JSON for programs."""

import json
from collections.abc import Sequence
from typing import Any


def print_columns(rows: Sequence[Sequence[str]], *, labels: int = 1) -> None:
    """The first `labels` columns are set left, and the numbers after them right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = enumerate(zip(row, widths, strict=True))
        print("  ".join(c.ljust(w) if i < labels else c.rjust(w) for i, (c, w) in cells).rstrip())


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def print_signatures(signature: str) -> None:
    print("", *signature.split(), sep="\n")
