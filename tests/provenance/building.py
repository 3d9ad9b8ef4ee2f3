"""Small real chains, built in this process and in the working directory."""

from pathlib import Path

from dress.config.settings import Settings
from dress.pipeline.runner import build
from dress.provenance.checksums import hash_file
from dress.provenance.publishing import publish
from dress.stages.planning.planner import Planner

ADDRESS = "https://example.org/words/source.txt"


def build_all(planner):
    for recipe in planner.recipes.values():
        build(recipe, planner.settings, threads=1)


def own_vocabulary(text="the cat sat\n", rare_count=0, licensed=False, path="results/words.txt"):
    """A vocabulary from a user's folder, with a readable copy."""
    for side in ("source", "target"):
        Path("mine/train").mkdir(parents=True, exist_ok=True)
        Path(f"mine/train/{side}.txt").write_text(text)
    planner = Planner(Settings())
    data = planner.user_file("mine", "corpora.mine", licensed=licensed)
    return _vocabulary(planner, data, rare_count, path)


def downloaded_vocabulary(monkeypatch):
    """The same from a catalog entry, which DRESS_DATA supplies."""
    file = Path("data/mirror/words.txt")
    file.parent.mkdir(parents=True)
    file.write_text("the dog ran\n")
    monkeypatch.setenv("DRESS_DATA", "data")
    entry = {"sha256": hash_file(file), "addresses": [ADDRESS], "local": "mirror/words.txt"}
    planner = Planner(Settings())
    files = {f"train/{side}.txt": entry for side in ("source", "target")}
    download = planner.add("download", "words", {"files": files}, {})
    return _vocabulary(planner, download, 0, "results/words.txt")


def _vocabulary(planner, data, rare_count, path):
    settings = {"rare_count": rare_count, "max_size": None}
    recipe = planner.add("vocab", "mine", settings, {"data": data})
    build_all(planner)
    publish(recipe.folder, recipe.folder / "source.txt", Path(path))
    return recipe
