"""A user's word that an artifact also stands for what changed code would make."""

from pathlib import Path

from pydantic import BaseModel

from dress.provenance.manifest import read_versioned
from dress.provenance.recipe import RESULTS, STORES, Recipe
from dress.provenance.unversioned import protect
from dress.text.writing import write_text

# Inside the store, so that the records go wherever their artifacts go.
_FOLDER = "kept"


class Kept(BaseModel):
    format_version: int = 1
    artifact: str  # the folder that is kept
    in_place_of: str  # the name that the changed code gives it
    changed_code: list[str]
    reason: str
    recorded: str
    git_commit: str | None
    code_hash: str | None = None  # of the changed code

    @property
    def folder(self) -> Path:
        return Path(self.artifact)

    @property
    def path(self) -> Path:
        return _path(self.folder.parent, self.in_place_of)


def write_kept(record: Kept) -> None:
    write_text(record.path, record.model_dump_json(indent=2) + "\n")
    protect(record.path)


def kept_in_place_of(recipe: Recipe) -> Kept | None:
    path = _path(recipe.folder.parent, recipe.name)
    return _read(path) if path.exists() else None


def all_kept(results: Path = RESULTS) -> list[Kept]:
    folders = (results / store.name / _FOLDER for store in STORES.values())
    paths = (path for folder in folders for path in folder.glob("[!.]*.json"))
    return sorted(map(_read, paths), key=lambda record: (record.recorded, record.in_place_of))


def _path(store: Path, name: str) -> Path:
    return store / _FOLDER / f"{name}.json"


def _read(path: Path) -> Kept:
    return read_versioned(Kept, path, "Remove it, and run `dress keep` again.")
