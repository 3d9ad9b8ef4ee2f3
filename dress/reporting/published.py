"""The figures printed in the paper. A plan passes them on as settings, so keys cover them."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def _file() -> dict[str, Any]:
    return yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())


def printed(table: str) -> dict[str, list[tuple[str, dict[str, Any]]]]:
    """The rows of "table1", "table2" or "table4" by dataset: a system, and its cells by column."""
    columns, datasets = _file()[table]["columns"], _file()[table]["rows"]
    return {
        dataset: [(system, dict(zip(columns, row, strict=True))) for system, row in rows.items()]
        for dataset, rows in datasets.items()
    }


def title(dataset: str) -> str:
    return _file()["titles"][dataset]
