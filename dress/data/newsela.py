"""Newsela's two releases, and the paper's way of splitting it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from dress.data.overlap import OverlapIndex
from dress.data.pairs import Pair
from dress.errors import UserError
from dress.text.tabular import read_cells, read_table

SENTENCES = "newsela_articles_20150302.aligned.sents.txt"
METADATA = "articles_metadata.csv"
ARTICLES = "articles"

DOCUMENTS = {"train": 1070, "valid": 30, "test": 30}
TOO_SIMILAR = ((0, 1), (1, 2), (2, 3))
LEVEL_PAIRS = [(a, b) for b in range(5) for a in range(b) if (a, b) not in TOO_SIMILAR]

_ROW_START = re.compile(r"DOC(\d{1,9})\tV(\d)\tV(\d)", re.IGNORECASE)


def read_sentences(path: Path) -> Iterator[tuple[Pair, bool]]:
    """Each pair of the aligned release, and whether the paper uses its pair of levels."""
    for line, cells in read_cells(path, "\t"):
        start = _ROW_START.fullmatch("\t".join(cells[:3]))
        if not start or len(cells) < 5 or any(cells[5:]):
            raise UserError(
                f"{path}, line {line}: expected five fields with tabs between them: "
                "DOC<n>, V<complex level>, V<simple level>, complex sentence, simple sentence."
            )
        number, hard, easy = map(int, start.groups())
        yield Pair(cells[3], (cells[4],), f"{number:09}", easy), (hard, easy) not in TOO_SIMILAR


def read_articles(metadata: Path) -> dict[str, dict[int, str]]:
    """The English articles in the order of the file: by slug, the file name of each level."""
    articles: dict[str, dict[int, str]] = defaultdict(dict)
    for row in read_table(metadata, dict.fromkeys(["slug", "language", "version", "filename"], ())):
        if not re.fullmatch(r"\d(\.0*)?", row["version"]):
            raise UserError(f"{metadata}, line {row.line}: version {row['version']!r} is no level.")
        if row["language"].lower() == "en":
            articles[row["slug"]][int(row["version"][0])] = row["filename"]
    return dict(articles)


def split_documents(
    pairs: list[Pair], documents: list[str], test: list[Pair]
) -> tuple[list[Pair], list[Pair]]:
    """Training and validation pairs: the first 1,070 and next 30 documents, or fewer in proportion.

    The test set is the released one. Its documents are the last 30 of the aligned release, but
    could be any of the articles, so they are found by their sentences and put last.
    """
    if len(documents) < len(DOCUMENTS):
        raise UserError(f"Newsela has {len(documents)} documents here, too few to split.")
    tested = _tested_documents(pairs, test)
    held = DOCUMENTS["valid"] * len(documents) // sum(DOCUMENTS.values())
    held = min(max(held, 1), DOCUMENTS["valid"])
    others = [document for document in documents if document not in tested]
    usable = others[: min(len(documents) - held, DOCUMENTS["train"] + held)]
    train, valid = set(usable[:-held]), set(usable[-held:])
    simplest: dict[tuple[str, str], Pair] = {}
    for pair in pairs:
        if pair.document in valid:
            key = (pair.document, pair.source)
            simplest[key] = max(simplest.get(key, pair), pair, key=lambda each: each.level)
    return [pair for pair in pairs if pair.document in train], list(simplest.values())


def _tested_documents(pairs: list[Pair], test: list[Pair]) -> set[str]:
    """One or two shared sentences may be stock phrases; three long ones are not."""
    index = OverlapIndex((pair.source for pair in test), 0.9)
    sources = {(pair.document, pair.source) for pair in pairs if pair.source.count(" ") >= 9}
    shared = Counter(document for document, source in sources if index.overlaps(source))
    return {document for document, count in shared.items() if count >= 3}
