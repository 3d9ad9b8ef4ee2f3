"""Reading the tokenised text that one stage leaves for the next."""

import json
from collections.abc import Iterator
from pathlib import Path


def iter_sentences(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8", newline="\n") as file:
        yield from (line.split() for line in file)


def iter_pairs(split: Path) -> Iterator[tuple[list[str], list[str]]]:
    """Each source with its target."""
    sources, targets = iter_sentences(split / "source.txt"), iter_sentences(split / "target.txt")
    return zip(sources, targets, strict=True)


def read_entities(split: Path) -> list[dict[str, list[str]]]:
    """For each source sentence, the words that its placeholders stand for."""
    with (split / "entities.jsonl").open(encoding="utf-8", newline="\n") as file:
        return [json.loads(line) for line in file]
