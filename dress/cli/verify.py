"""`dress verify`: whether the files still are what the manifests record."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import chdir
from pathlib import Path

from dress.cli.workflow_flags import add_directory, count, inside
from dress.errors import UserError
from dress.provenance.recipe import RESULTS
from dress.provenance.trail import crate_around, locate
from dress.provenance.verification import Verification


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path", type=Path, nargs="?", help="check this and all behind it (default: everything)"
    )
    add_directory(parser)


def run(arguments: Namespace) -> int:
    found = _verify(arguments.directory, arguments.path)
    for path, fault in sorted(found.faults.items()):
        print(f"{path}: {fault}")
    checked = f"{count(len(found.files), 'file')} of {count(len(found.artifacts), 'artifact')}"
    print(f"Checked {checked}: {count(len(found.faults), 'fault')}.")
    return 1 if found.faults else 0


def _verify(directory: Path, path: Path | None) -> Verification:
    found = Verification()
    asked = directory / (path or "")
    # results.zip may unpack as results/.
    if asked.is_dir() and (crate := crate_around(asked / RESULTS)):
        is_whole = path is None or crate.folder.is_relative_to(os.path.abspath(asked))
        found.check_crate(crate, None if is_whole else locate(asked))
        return found
    if path is not None and (whole := (directory / path).absolute()).name == RESULTS.name:
        directory, path = whole.parent, None
    if path is None:
        with inside(directory):
            found.check_everything()
        if not (found.artifacts or found.faults):
            raise UserError(f"{directory / RESULTS} holds no artifacts. Run the workflow first.")
        return found
    place = locate(directory / path)
    if place.crate:
        found.check_crate(place.crate, place)
        return found
    with chdir(place.results.parent):
        if place.readable:
            found.check_copies([place.readable])
        else:
            found.check_chains([place.artifact])
    return found
