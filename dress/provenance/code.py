"""The code part of a key: a stage's module and what it imports, without comments or layout."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from dress.config.locations import PACKAGE
from dress.provenance.checksums import hash_file, hash_value

# These carry values and files about but decide no result. Settings enter a key by value.
PLUMBING = (
    "dress.config",
    "dress.errors",
    "dress.progress",
    "dress.provenance",
    "dress.version",
    "dress.text.writing",
    "dress.models.device",
    "dress.training.checkpoints",
)


@cache
def hash_code(
    module: str, assets: tuple[str, ...] = (), unused: frozenset[str] = frozenset()
) -> dict[str, str]:
    """A short hash for each file that decides what `module` computes, by path in the package."""
    hashes = {_source(name): _hash_module(name) for name in imported_modules(module, unused)}
    for pattern in assets:
        hashes |= {path: hash_file(path) for path in PACKAGE.glob(pattern) if path.is_file()}
    return {path.relative_to(PACKAGE).as_posix(): hashes[path][:16] for path in sorted(hashes)}


def imported_modules(module: str, unused: frozenset[str] = frozenset()) -> set[str]:
    """`module` and all of ours that it reaches, also by imports inside functions."""
    found, pending = set(), [module]
    while pending:
        name = pending.pop()
        if name not in found and name not in unused and not name.startswith(PLUMBING):
            found.add(name)
            pending.extend(direct_imports(name))
    return found


@cache
def direct_imports(module: str) -> list[str]:
    return [name for name in _names(_tree(module)) if name.startswith("dress.") and _exists(name)]


def _names(tree: ast.Module) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _source(module: str) -> Path:
    path = PACKAGE.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def _exists(module: str) -> bool:
    # By listing, as a case-blind file system would take the class Job for the module job.
    source = _source(module)
    return source.is_file() and source in source.parent.iterdir()


@cache
def _tree(module: str) -> ast.Module:
    return ast.parse(_source(module).read_bytes())


@cache
def _hash_module(module: str) -> str:
    return hash_value(outline(_tree(module)))


def outline(node: Any) -> Any:
    """Like ast.dump, but without docstrings or the empty fields that each Python version adds."""
    if isinstance(node, list):
        return [outline(item) for item in node if not _is_docstring(item)]
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = {name: outline(value) for name, value in ast.iter_fields(node) if value is not None}
    return [type(node).__name__, {name: value for name, value in fields.items() if value != []}]


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
