"""Plans the pairs of whichever Newsela release `newsela.path` holds."""

from pathlib import Path
from typing import Literal

from dress.data import newsela
from dress.data.parts import Part
from dress.errors import UserError
from dress.provenance.recipe import Input
from dress.stages.planning.corpus_files import CorpusFiles

SETTING = "newsela.path"


def plan_newsela(
    gathered: CorpusFiles, written: str
) -> tuple[Literal["sentences", "articles"], list[Part]]:
    path = gathered.planner.locate(written, SETTING)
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
        f"Setting '{SETTING}': {path} holds neither {newsela.SENTENCES} nor {newsela.METADATA}."
    )


def _sentences(gathered: CorpusFiles, path: Path) -> list[Part]:
    if not sum(is_used for _, is_used in newsela.read_sentences(path)):
        raise UserError(f"Setting '{SETTING}': {path} holds no pairs of the paper's levels.")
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
    return gathered.planner.user_file(str(path), SETTING, licensed=True)
