"""`dress crate`: the results with their provenance, for an archive or a reviewer."""

import logging
import shutil
import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.cli.workflow_flags import add_directory, count, inside
from dress.errors import UserError
from dress.provenance.crate import write_crate
from dress.provenance.publishing import is_edited, published_paths, read_record
from dress.provenance.recipe import RESULTS, STORES
from dress.text.writing import replacing

log = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("crate", type=Path, help="a new folder, or a file ending in .zip")
    add("--models", action="store_true", help="include the trained models")
    add("--licensed", action="store_true", help="include what quotes licensed text")
    add("--no-text", action="store_true", help="only numbers: nothing that quotes any corpus")
    add_directory(parser)


def run(arguments: Namespace) -> None:
    crate = arguments.crate.absolute()
    if arguments.no_text and arguments.models:
        raise UserError("Give --no-text or --models, not both: a model holds a corpus's words.")
    if crate.exists():
        raise UserError(f"{arguments.crate} exists already. Choose another name, or remove it.")
    with inside(arguments.directory):
        paths = _chosen_paths(arguments)
        with replacing(crate) as temporary:
            if crate.suffix.lower() != ".zip":
                write_crate(paths, temporary)
            else:
                with tempfile.TemporaryDirectory(dir=crate.parent, prefix=".") as scratch:
                    write_crate(paths, Path(scratch, "crate"))
                    packed = shutil.make_archive(f"{scratch}/packed", "zip", f"{scratch}/crate")
                    Path(packed).replace(temporary)
    print(f"Wrote {count(len(paths), 'result')} and their manifests to {arguments.crate}.")


def _chosen_paths(arguments: Namespace) -> list[Path]:
    paths = [path for path in published_paths() if path.exists()]
    paths = [path for path in paths if arguments.models or path.parts[1] != "models"]
    paths = [path for path in paths if not (arguments.no_text and _quotes_text(path))]
    for path in paths:
        if is_edited(path):
            raise UserError(f"{path} was edited since it was made. Remove it and run the workflow.")
    licensed = [p for p in paths if Path(read_record(p)["artifact"]).parent == STORES[True]]
    if licensed and not arguments.licensed:
        names = ", ".join(map(str, licensed))
        log.warning("Left out for quoting licensed text (--licensed includes them): %s.", names)
        paths = [path for path in paths if path not in licensed]
    if not paths:
        raise UserError(f"{arguments.directory / RESULTS} holds nothing to export.")
    return paths


def _quotes_text(path: Path) -> bool:
    is_numbers = path.parts[1] in ("metrics.json", "tables", "figures", "curves", "controls")
    return not is_numbers or path.stem in ("table3", "attention")
