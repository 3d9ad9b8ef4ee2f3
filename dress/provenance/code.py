"""The code part of a key: where a job enters our code or the user's, and all that this imports."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from dress.config.locations import PACKAGE
from dress.errors import UserError
from dress.provenance.checksums import hash_file, hash_value
from dress.provenance.imports import imported_names, is_library, search_beside, source_of
from dress.provenance.outline import essential, outline

# These carry values and files about but decide no result. Settings enter a key by value.
PLUMBING = (
    "dress.config",
    "dress.errors",
    "dress.extensions",
    "dress.extension_loader",
    "dress.progress",
    "dress.provenance",
    "dress.version",
    "dress.text.writing",
    "dress.models.device",
    "dress.training.checkpoints",
)


class Entry(NamedTuple):
    module: str  # a module's name, or a file's path
    root: str | None = None  # the function or class that is used; None for all
    skipped: tuple[str, ...] = ()  # methods of that class which the job never calls
    owner: str = ""  # the name of the user's extension, if it is one


def hash_code(entries: Iterable[Entry], assets: Iterable[str] = ()) -> dict[str, str]:
    """A short hash for each file: ours by path in the package, a user's as ./<file name>."""
    hashes: dict[str, set[str]] = {}
    for owner, group in groupby(entries, lambda entry: entry.owner):
        for source, checksum in reached(group):
            # A user's file counts with its owner, or two extensions could swap files unseen.
            whose = "" if source.is_relative_to(PACKAGE) else owner
            hashes.setdefault(_name(source), set()).add(whose + checksum)
    for path in (path for pattern in assets for path in PACKAGE.glob(pattern) if path.is_file()):
        hashes[_name(path)] = {hash_file(path)}
    return {name: hash_value(sorted(hashes[name]))[:16] for name in sorted(hashes)}


def shown(name: str) -> str:
    """A name from `hash_code`, for people."""
    return name.removeprefix("./") if name.startswith("./") else f"dress/{name}"


def reached(entries: Iterable[Entry]) -> Iterator[tuple[Path, str]]:
    """Each file with the hash of what counts in it. Libraries are left out, unless entered."""
    pending = list(entries)
    entered = {each.module.partition(".")[0] for each in pending if each.module[-3:] != ".py"}
    for entry in pending:
        if not entry.module.startswith("dress."):
            search_beside(entry.module)
    seen = set(pending)
    for module, root, skipped, _ in pending:
        source, top = source_of(module), module.partition(".")[0]
        if source is None or (root is None and top not in entered and is_library(source)):
            continue
        package = module if source.stem == "__init__" else module.rpartition(".")[0]
        package = "" if module.endswith(".py") else package
        try:
            checksum, names = _read(source.read_bytes(), root, skipped, package)
        except SyntaxError as error:
            raise UserError(f"{source}, line {error.lineno}: {error.msg}.") from None
        yield source, checksum
        # A user's package may do more in its __init__.py than ours, which have only a docstring.
        above = [] if top == "dress" else [package, package.rpartition(".")[0]]
        for entry in map(Entry, filter(None, (*names, *above))):
            if entry not in seen and not entry.module.startswith(PLUMBING):
                seen.add(entry)
                pending.append(entry)


@cache
def _read(
    source: bytes, root: str | None, skipped: tuple[str, ...], package: str
) -> tuple[str, list[str]]:
    tree = essential(source, root, skipped)
    return hash_value([root, outline(tree)]), list(imported_names(tree, package))


def _name(source: Path) -> str:
    is_ours = source.is_relative_to(PACKAGE)
    return source.relative_to(PACKAGE).as_posix() if is_ours else f"./{source.name}"
