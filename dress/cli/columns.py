"""Results as aligned columns for people, or as JSON for programs."""

import json
from collections.abc import Sequence
from typing import Any


def print_columns(rows: Sequence[Sequence[str]], *, labels: int = 1) -> None:
    """The first `labels` columns are set left, and the numbers after them right."""
    from tabulate import tabulate  # slow to import, and JSON does without

    sides = ["left"] * labels + ["right"] * (len(rows[0]) - labels)
    print(
        tabulate(rows, [], "plain", colalign=sides, disable_numparse=True, preserve_whitespace=True)
    )


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def print_signatures(signature: str) -> None:
    print("", *signature.split(), sep="\n")
