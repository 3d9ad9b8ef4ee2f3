"""Which files `dress simplify` reads and writes. All is checked before the model is loaded."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from dress.errors import UserError
from dress.inference.formats.opening import SUFFIXES, format_of

_PAGE_TITLE = b"<title>Review the changes</title>"


class Task(NamedTuple):
    source: Path | None  # None for standard input
    format: str
    target: Path | None


def tasks(
    names: Sequence[str], kind: str | None, output: str | None, review: Path | None
) -> list[Task]:
    for path in (Path(name) for name in names if name != "-"):
        if path.suffix.lower() in (".doc", ".rtf", ".odt") and not kind:
            raise UserError(f"{path} is in a format that DRESS cannot read. Save it as .docx.")
    target = None if output in (None, "-") else Path(str(output))
    is_many = len(names) > 1 or Path(names[0]).is_dir()
    if is_many and target is None:
        raise UserError("Several files, or a folder, need --output FOLDER.")
    if target and (is_many or target.is_dir() or str(output).endswith("/")):
        found = [task for name in names for task in _into_folder(name, kind, target)]
    else:
        source = None if names[0] == "-" else Path(names[0])
        found = [Task(source, kind or format_of(Path(names[0])), target)]
        if target and _has_other_suffix(target, found[0].format):
            raise UserError(f"{target} has the wrong suffix: the output is in the input's format.")
    _check_targets(found, review)
    if review:
        _check_page(review)
    return found


def _has_other_suffix(target: Path, kind: str) -> bool:
    """Plain text and marked-up text may stand for each other."""
    named = format_of(target)
    may_differ = "docx" not in (named, kind) and (named == "text" or kind in ("text", "wrapped"))
    return bool(target.suffix) and named != kind and not may_differ


def _check_page(path: Path) -> None:
    """One who takes --review for a switch names a document there."""
    if format_of(path) != "html":
        raise UserError(
            f"--review needs the name of a page to write, such as review.html, not {path}."
        )
    if path.exists() and _PAGE_TITLE not in path.read_bytes()[:1000]:
        raise UserError(
            f"--review would overwrite {path}, which is no review page. Choose another name."
        )


def _into_folder(name: str, kind: str | None, folder: Path) -> Iterator[Task]:
    path = Path(name)
    if name == "-":
        raise UserError("Standard input has no name, so it cannot go to a folder.")
    if not path.is_dir():
        yield Task(path, kind or format_of(path), folder / path.name)
        return
    if folder.resolve().is_relative_to(path.resolve()):
        raise UserError(f"--output {folder} lies in the input {path}. Choose a folder outside it.")
    inside = [
        each.relative_to(path)
        for each in sorted(path.rglob("*"))
        if each.suffix.lower() in SUFFIXES and each.is_file()
    ]
    # "~$" starts the lock that Word leaves beside an open document.
    shown = [each for each in inside if not any(x.startswith((".", "~$")) for x in each.parts)]
    if not shown:
        raise UserError(f"{path} has no file that ends in {', '.join(SUFFIXES)}.")
    for each in shown:
        own = format_of(each)
        yield Task(path / each, kind if kind and own == "text" else own, folder / each)


def _check_targets(found: Sequence[Task], review: Path | None) -> None:
    targets = [path for path in [*(task.target for task in found), review] if path]
    if not targets:
        return
    inputs = {_identity(task.source or sys.stdin.fileno()) for task in found}
    taken = set()
    for target in targets:
        if target.exists() and _identity(target) in inputs:
            raise UserError(
                f"{target} is an input, which is never overwritten. Choose another name."
            )
        if target.exists() and not target.is_file():
            raise UserError(f"{target} cannot be written: it is not an ordinary file.")
        if (resolved := target.resolve()) in taken:
            raise UserError(f"{target} would be written twice. Give each output its own name.")
        taken.add(resolved)
        parent = next(each for each in resolved.parents if each.exists())
        if not (parent.is_dir() and os.access(parent, os.W_OK)):
            raise UserError(f"{target} cannot be written: {parent} is not a writable folder.")


def _identity(file: Path | int) -> tuple[int, int]:
    """The same under every name and link."""
    try:
        status = os.stat(file)
    except FileNotFoundError:
        raise UserError(f"{file} does not exist.") from None
    return status.st_dev, status.st_ino
