"""How far taggers agree with the authors' anonymisation of the released validation sets.

python benchmarks/taggers.py [--huggingface MODEL] [--stanza FOLDER]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from dress.config.catalog import load_catalog
from dress.config.locations import local_data
from dress.data.entities import Anonymized, anonymize_pairs, recover_entities, restore
from dress.data.fetching import fetch_huggingface
from dress.data.taggers.interface import load_tagger
from dress.text.reading import read_lines
from dress.text.tokens import is_placeholder

RELEASE = "mirror/louismartin/dress-data/data-simplification"
DATASETS = {
    "WikiSmall": "wikismall/PWKP_108016.tag.80.aner",
    "WikiLarge": "wikilarge/wiki.full.aner",
}
COLUMNS = (
    "data", "tagger", "precision", "recall", "F1", "F1, typed", "numbers F1", "same lines",
    "sources lost", "placeholders lost", "targets with a loss",
)  # fmt: skip

Pair = tuple[Anonymized, list[str]]
Mention = tuple[int, int, int, str]  # line, start, end, type


def read_validation(stem: Path) -> tuple[list[list[str]], list[list[str]], list[Pair]]:
    """The original sources and targets, and the authors' anonymised pairs."""
    sources, targets, their_sources, their_targets = (
        [line.split() for line in read_lines(f"{stem}.{name}")]
        for name in ("ori.valid.src", "ori.valid.dst", "valid.src", "valid.dst")
    )
    released = [
        (Anonymized(tokens, recover_entities(tokens, source) or {}), target)
        for source, tokens, target in zip(sources, their_sources, their_targets, strict=True)
    ]
    return sources, targets, released


def mentions(pairs: list[Pair], *, numbers: bool) -> set[Mention]:
    found = set()
    for line, (source, _) in enumerate(pairs):
        start = 0
        for token in source.tokens:
            end = start + len(source.entities.get(token, [token]))
            if token in source.entities and token.startswith("NUMBER") == numbers:
                found.add((line, start, end, token.partition("@")[0]))
            start = end
    return found


def measure(pairs: list[Pair], released: list[Pair], sources: list[list[str]]) -> dict[str, float]:
    """Percentages. A name agrees if it covers exactly the same words of a source."""
    typed = [mentions(each, numbers=False) for each in (pairs, released)]
    ours, theirs = ({mention[:3] for mention in each} for each in typed)
    counts: Counter[str] = Counter()
    for (source, target), (their_source, _), original in zip(pairs, released, sources, strict=True):
        placeholders = list(filter(is_placeholder, target))
        lost = sum(name not in source.entities for name in placeholders)
        counts.update(
            same=source.tokens == their_source.tokens,
            sources=restore(*source) != original,
            placeholders=len(placeholders),
            lost=lost,
            targets=lost > 0,
        )
    shares = (
        len(ours & theirs) / len(ours),
        len(ours & theirs) / len(theirs),
        _f1(ours, theirs),
        _f1(*typed),
        _f1(*(mentions(each, numbers=True) for each in (pairs, released))),
        counts["same"] / len(pairs),
        counts["sources"] / len(pairs),
        counts["lost"] / counts["placeholders"],
        counts["targets"] / len(pairs),
    )
    return {name: 100 * share for name, share in zip(COLUMNS[2:], shares, strict=True)}


def _f1(ours: set, theirs: set) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--huggingface", metavar="MODEL", help="a token classifier's name")
    parser.add_argument("--stanza", metavar="FOLDER", type=Path, help="Stanza's English models")
    arguments = parser.parse_args()
    data = local_data()
    if data is None or not (data / RELEASE).is_dir():
        sys.exit(f"Set DRESS_DATA to a folder that holds {RELEASE}; see docs/data.md.")
    taggers = {"rules": load_tagger({"tagger": "rules"}, {}, "cpu")}
    if name := arguments.huggingface:
        taggers[name] = load_tagger(
            {"tagger": "huggingface"}, {"tagger_model": fetch_huggingface(name)}, "auto"
        )
    if folder := arguments.stanza:
        taggers["stanza"] = load_tagger(
            {"tagger": "stanza", "language": "en"}, {"tagger_model": folder}, "auto"
        )

    _print_row(COLUMNS)
    _print_row(["---"] * len(COLUMNS))
    for dataset, stem in DATASETS.items():
        sources, targets, released = read_validation(data / RELEASE / stem)
        misc = load_catalog().datasets[dataset.lower()].misc
        tagged = {
            name: anonymize_pairs(sources, targets, one, misc) for name, one in taggers.items()
        }
        for name, pairs in {"released": released, **tagged}.items():
            figures = (f"{value:.1f}" for value in measure(pairs, released, sources).values())
            _print_row([dataset, name, *figures])


def _print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
