"""The `anonymize` stage: each prepared split with its entities as placeholders."""

import json
from pathlib import Path

from dress.data.entities import Anonymized, anonymize_pairs
from dress.data.taggers.interface import Tagger
from dress.data.taggers.loading import load_tagger
from dress.progress import progress
from dress.provenance.job import Job
from dress.text.reading import read_parallel
from dress.text.writing import write_lines

Pair = tuple[Anonymized, list[str]]

_PAIRS_AT_ONCE = 2000


def run(job: Job) -> None:
    tagger = load_tagger(job.settings["tagger"], job.inputs.get("tagger_model"), job.device)
    for split in ("train", "valid", "test"):
        folder = job.inputs["prepared"] / split
        if folder.is_dir():
            sources, targets = _read_tokens(folder / "source.txt", folder / "target.txt")
            _write(job.out / split, _tag(sources, targets, tagger, f"tagging {split}"))


def _read_tokens(*paths: Path) -> list[list[list[str]]]:
    return [[line.split() for line in lines] for lines in read_parallel(paths)]


def _tag(
    sources: list[list[str]], targets: list[list[str]], tagger: Tagger, description: str
) -> list[Pair]:
    pairs: list[Pair] = []
    for start in progress(range(0, len(sources), _PAIRS_AT_ONCE), description):
        part = slice(start, start + _PAIRS_AT_ONCE)
        pairs += anonymize_pairs(sources[part], targets[part], tagger)
    return pairs


def _write(folder: Path, pairs: list[Pair]) -> None:
    write_lines(folder / "source.txt", (" ".join(source.tokens) for source, _ in pairs))
    write_lines(folder / "target.txt", (" ".join(target) for _, target in pairs))
    if folder.name != "train":
        # The source's entities only: the target's would leak the reference into an output.
        maps = (json.dumps(source.entities, ensure_ascii=False) for source, _ in pairs)
        write_lines(folder / "entities.jsonl", maps)
