"""Turns the files that settings name into a stage's inputs, and checks them before any job."""

import unicodedata
from pathlib import Path
from typing import Literal

from dress.config.catalog import Scoring
from dress.config.corpora import Files, Format, Tokenized
from dress.data import newsela
from dress.data.pairs import read_pairs
from dress.data.parts import Part
from dress.errors import UserError
from dress.provenance.recipe import Input, Recipe
from dress.stages.planning.planner import Planner

_FORMATS: dict[str, Format] = {
    ".tsv": "table",
    ".csv": "table",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}

_NEWSELA = "newsela.path"


class CorpusFiles:
    """Collects the inputs of one prepare recipe, under names that tell nothing of their paths."""

    def __init__(
        self, planner: Planner, label: str, tokenized: Tokenized = "auto", licensed: bool = False
    ) -> None:
        self.planner = planner
        self.label = label
        self.tokenized = tokenized  # for files that do not say so themselves
        self.licensed = licensed
        self.inputs: dict[str, Input] = {}
        self.alignments: dict[str, Recipe] = {}

    def add(self, role: str, links: list[Input]) -> list[str]:
        names = [f"{role}.{index}" for index in range(len(links))]
        self.inputs |= dict(zip(names, links, strict=True))
        return names

    def add_written(self, role: str, written: list[str], setting: str) -> list[str]:
        return self.add(role, [self.planner.file(file, setting) for file in written])

    def part(self, role: str, files: Files, setting: str) -> Part:
        tokenized = self.tokenized if files.tokenized == "auto" else files.tokenized
        if files.file:
            links = [self.planner.file(files.file, f"{setting}.file")]
            layout = files.format or _FORMATS.get(Path(files.file).suffix.lower())
            if layout is None:
                raise UserError(
                    f"Setting '{setting}.file': the name of {files.file} does not end in .tsv, "
                    ".csv or .jsonl, so set 'format' to table, jsonl or parlai."
                )
            part = Part(layout=layout, files=self.add(role, links), columns=files.columns)
        elif files.complex:
            links = [self.planner.file(files.complex, f"{setting}.complex")]
            links += [self.planner.file(f, f"{setting}.simple") for f in files.simple]
            if _are_folders(links, files, setting):
                suffixes = (files.complex_suffix, files.simple_suffix)
                part = self.aligned(role, links, suffixes)
                return part.model_copy(update={"tokenized": tokenized})
            part = Part(layout="parallel", files=self.add(role, links))
        else:
            raise UserError(f"Setting '{setting}' needs 'complex' and 'simple', or 'file'.")
        paths = [Path(link.path) for link in links if link.artifact is None]
        if len(paths) == len(links) and not read_pairs(part.layout, paths, part.columns):
            raise UserError(f"Setting '{setting}': {paths[0]} holds no sentences.")
        return part.model_copy(update={"tokenized": tokenized})

    def aligned(
        self, role: str, folders: list[Input], suffixes: tuple[str, str], level: int = 0
    ) -> Part:
        from dress.stages import align  # its libraries are slow to load

        recipe = align.plan(self.planner, f"{self.label}, {role}", folders, suffixes, self.licensed)
        self.alignments[role] = recipe
        return Part(layout="jsonl", files=self.add(role, [recipe.file("pairs.jsonl")]), level=level)

    def named(self, role: str, name: str, setting: str) -> Part:
        """The pairs that a model reads of a named test set."""
        named = self.planner.catalog.test_set(name, f"Setting '{setting}': ")
        first = next(iter(named.scoring.values()))
        tokenized = first.form != "plain"
        files = Files(complex=first.source, simple=first.references, tokenized=tokenized)
        return self.part(role, named.pairs or files, f"test_sets.{name}")

    def scoring(self, role: str, name: str) -> dict[str, Scoring]:
        scoring: dict[str, Scoring] = {}
        for variant, files in self.planner.catalog.test_set(name).scoring.items():
            written = [files.source, *files.references]
            source, *rest = self.add_written(f"{role}.{variant}", written, f"test_sets.{name}")
            scoring[variant] = Scoring(form=files.form, source=source, references=rest)
        return scoring


def _are_folders(links: list[Input], files: Files, setting: str) -> bool:
    """A folder inside a download cannot be seen yet, so a suffix or a final slash must tell."""
    if any(link.artifact for link in links):
        return len(links) == 2 and (files.has_suffixes or files.simple[0].endswith("/"))
    paths = [Path(link.path) for link in links]
    if not any(path.is_dir() for path in paths):
        return False
    if len(paths) > 2 or not all(path.is_dir() for path in paths):
        raise UserError(f"Setting '{setting}' needs files only, or exactly two folders.")
    if not _names(paths[0], files.complex_suffix) & _names(paths[1], files.simple_suffix):
        raise UserError(
            f"Setting '{setting}': no <name>{files.complex_suffix} in {paths[0]} has a "
            f"<name>{files.simple_suffix} in {paths[1]}. Set 'complex_suffix' and 'simple_suffix'."
        )
    return True


def _names(folder: Path, suffix: str) -> set[str]:
    names = (unicodedata.normalize("NFC", path.name).lower() for path in folder.iterdir())
    return {name.removesuffix(suffix.lower()) for name in names if name.endswith(suffix.lower())}


def plan_newsela(
    gathered: CorpusFiles, written: str
) -> tuple[Literal["sentences", "articles"], list[Part]]:
    path = gathered.planner.locate(written, _NEWSELA)
    if path.name == newsela.METADATA:
        return "articles", _articles(gathered, path)
    if path.is_file():
        return "sentences", _sentences(gathered, path)
    # The aligned release is the paper's, and may lie some folders deep in the other.
    if found := sorted(path.rglob(newsela.SENTENCES)):
        return "sentences", _sentences(gathered, found[0])
    if found := sorted(path.rglob(newsela.METADATA)):
        return "articles", _articles(gathered, found[0])
    raise UserError(
        f"Setting '{_NEWSELA}': {path} holds neither {newsela.SENTENCES} nor {newsela.METADATA}."
    )


def _sentences(gathered: CorpusFiles, path: Path) -> list[Part]:
    if not sum(is_used for _, is_used in newsela.read_sentences(path)):
        raise UserError(f"Setting '{_NEWSELA}': {path} holds no pairs of the paper's levels.")
    return [Part(layout="newsela", files=gathered.add("train", [_licensed(gathered, path)]))]


def _articles(gathered: CorpusFiles, metadata: Path) -> list[Part]:
    articles = newsela.read_articles(metadata)
    folder = metadata.with_name(newsela.ARTICLES)
    for levels in articles.values():
        for name in levels.values():
            if not (folder / name).is_file():
                raise UserError(f"{metadata} lists {folder / name}, which does not exist.")
    pairs = [
        (hard, easy)
        for hard, easy in newsela.LEVEL_PAIRS
        if any(hard in levels and easy in levels for levels in articles.values())
    ]
    if not pairs:
        raise UserError(f"{metadata} lists no English article at two of the paper's levels.")
    gathered.inputs["metadata"] = _licensed(gathered, metadata)
    both = [_licensed(gathered, folder)] * 2
    return [
        gathered.aligned(
            f"levels-{hard}-{easy}", both, (f".en.{hard}.txt", f".en.{easy}.txt"), easy
        )
        for hard, easy in pairs
    ]


def _licensed(gathered: CorpusFiles, path: Path) -> Input:
    return gathered.planner.user_file(str(path), _NEWSELA, licensed=True)
