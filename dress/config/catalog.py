"""The catalog of public data: files to download, named test sets and datasets."""

from pathlib import Path, PurePosixPath
from typing import Annotated, Literal
from urllib.parse import quote

from pydantic import AfterValidator, Field

from dress.config.corpora import Corpus, Files
from dress.config.load import merge, read_yaml
from dress.config.locations import workflow_root
from dress.config.section import Count, Section
from dress.config.validation import validate
from dress.errors import UserError, suggest

CATALOG = Path("config/catalog.yaml")
PREFIX = "catalog:"

Variant = Literal["easse", "paper"]


def stays_inside(path: str) -> bool:
    parts = PurePosixPath(path.replace("\\", "/")).parts
    return not parts or not (".." in parts or parts[0].startswith("/") or parts[0].endswith(":"))


def _relative(path: str) -> str:
    if not stays_inside(path):
        raise ValueError("should be a relative path without '..'")
    return path


Relative = Annotated[str, AfterValidator(_relative)]
Address = Annotated[str, Field(pattern=r"^https?://")]


class File(Section):
    sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] | None = None
    git_sha1: Annotated[str, Field(pattern=r"^[0-9a-f]{40}$")] | None = None
    unpack: bool = False


class Download(File):
    """All that is needed to fetch one file."""

    addresses: list[str]
    local: str  # its path below DRESS_DATA


class Entry(Section):
    """Files that are fetched together."""

    credit: str
    terms: str
    licensed: bool = False
    repository: Relative
    commit: str = ""
    folder: Relative = ""
    addresses: list[Address] | None = None
    files: dict[Relative, File]


class Scoring(Section):
    form: Literal["plain", "tokens", "bare tokens"]
    source: str
    references: Annotated[list[str], Field(min_length=1)]


class Published(Section):
    """The score, in the `easse` variant, of a system whose outputs were not released."""

    sari: float
    source: str


class NamedSet(Section):
    title: str
    scoring: Annotated[dict[Variant, Scoring], Field(min_length=1)]
    pairs: Files | None = None  # what a model reads, if not the first variant's files
    released: dict[str, dict[Variant, str]] = {}  # by system
    published: dict[str, Published] = {}  # by system


class Entrant(Section):
    """A system on the leaderboard."""

    credit: str  # for these outputs, which need not be its authors' own
    caveats: list[str] = []
    layout: Literal["lines", "bless", "wu-arase"] = "lines"
    files: Annotated[
        dict[Literal["asset_test", "turkcorpus_test", "either"], str], Field(min_length=1)
    ]


class PublicCorpus(Corpus):
    variant: Variant = "easse"
    from_paper: bool = False
    newsela: bool = False  # its training and validation pairs come from `newsela.path`
    paper_sizes: dict[str, Count] = {}  # by split
    anonymized: dict[str, tuple[str, str]] = {}  # by split: complex and simple
    misc: bool = True  # whether those have the type MISC


class Catalog(Section):
    format_version: Literal[1]
    addresses: list[Address]
    entries: dict[str, Entry]
    test_sets: dict[str, NamedSet]
    leaderboard: dict[str, Entrant] = {}
    datasets: dict[str, PublicCorpus]

    def resolve(self, reference: str, setting: str) -> tuple[str, str]:
        """The entry's name and the path within it, from 'catalog:<entry>/<file>'."""
        name, _, path = reference.removeprefix(PREFIX).partition("/")
        if name not in self.entries:
            problem = f"the catalog has no entry '{name}'. {suggest(name, self.entries)}"
            raise UserError(f"Setting '{setting}': {problem}")
        files = self.entries[name].files
        archives = tuple(f"{file}/" for file in files if files[file].unpack)
        if path not in files and not (path.startswith(archives) and stays_inside(path)):
            problem = f"the catalog's '{name}' has no file '{path}'. {suggest(path, files)}"
            raise UserError(f"Setting '{setting}': {problem}")
        return name, path

    def test_set(self, name: str, place: str = "") -> NamedSet:
        if name not in self.test_sets:
            raise UserError(f"{place}Unknown test set '{name}'. {suggest(name, self.test_sets)}")
        return self.test_sets[name]

    def downloads(self, name: str) -> dict[str, Download]:
        """An entry's files, without its credit and terms."""
        entry = self.entries[name]
        downloads = {}
        for file_name, file in entry.files.items():
            path = PurePosixPath(entry.folder, file_name).as_posix()
            addresses = [
                address.replace("{repository}", entry.repository)
                .replace("{commit}", entry.commit)
                .replace("{path}", quote(path))
                for address in (self.addresses if entry.addresses is None else entry.addresses)
            ]
            local = f"mirror/{entry.repository}/{path}"
            downloads[file_name] = Download(**file.model_dump(), addresses=addresses, local=local)
        return downloads


def load_catalog(extra: Path | None = None) -> Catalog:
    """A catalog in the working directory takes the place of ours; `extra` is merged over it."""
    path = CATALOG if CATALOG.is_file() else workflow_root() / CATALOG
    values = merge(read_yaml(path), read_yaml(extra) if extra else {})
    try:
        return validate(Catalog, values)
    except UserError as error:
        raise UserError(f"{extra or path}: {error}") from None
