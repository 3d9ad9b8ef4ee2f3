"""`dress init`: lay out the workflow in a folder, or renew it after an upgrade."""

import logging
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from dress.config.locations import WORKFLOW_FILES, workflow_root
from dress.errors import UserError
from dress.provenance.checksums import hash_file
from dress.text.writing import write_bytes, write_json

# The checksum of each file as it was copied, which tells an edited file from an old one.
_RECORD = ".dress-init.json"
# The first release left no record; this is the one that it would have left.
_FIRST_RECORD = Path(__file__).with_name("first_layout.json")

log = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, nargs="?", help="made if it does not exist")
    parser.add_argument(
        "--update",
        action="store_true",
        help="renew the files that you have not edited, in FOLDER or the working directory",
    )


def run(arguments: Namespace) -> None:
    root = workflow_root()
    paths = [path for name in WORKFLOW_FILES for path in [root / name, *(root / name).rglob("*")]]
    new = {path.relative_to(root).as_posix(): hash_file(path) for path in paths if path.is_file()}
    if not (arguments.update or arguments.folder):
        raise UserError("Name the folder to lay out, as in `dress init runs`.")
    folder = arguments.folder or Path()
    (_update if arguments.update else _lay_out)(folder, root, new)
    # `--profile slurm` looks in the working directory, and a wheel cannot hold a link.
    if not (folder / "slurm").exists():
        (folder / "slurm").symlink_to("profiles/slurm", target_is_directory=True)


def _lay_out(folder: Path, root: Path, new: dict[str, str]) -> None:
    for name in new:
        if _checksum(folder / name) not in (None, new[name]):
            raise UserError(
                f"{folder / name} exists and would be overwritten. Choose another folder, "
                "or add --update to renew only the files that you have not edited."
            )
    for name in new:
        write_bytes(folder / name, (root / name).read_bytes())
    write_json(folder / _RECORD, new)
    log.info(
        "The workflow is laid out. To run the demo:\n"
        "  cd %s && snakemake --configfile config/demo.yaml",
        shlex.quote(str(folder)),
    )


def _update(folder: Path, root: Path, new: dict[str, str]) -> None:
    old, record, behind = _read_record(folder), dict(new), []
    for name in sorted(new.keys() | old.keys()):
        path = folder / name
        found = _checksum(path)
        if found == new.get(name):
            continue
        if found not in (None, old.get(name)):
            if old.get(name) == new.get(name):
                print(f"left {name}: you edited it, and this version does not change it")
            else:
                behind.append(name)
                record[name] = old.get(name, "")  # so that the next update names it again
        elif name in new:
            write_bytes(path, (root / name).read_bytes())
            print("renewed" if found else "added", name)
        else:
            path.unlink()
            print("removed", name)
    write_json(folder / _RECORD, record)
    for name in behind:
        print(f"left {name}: {_advice(name, root)}")
    if not behind:
        print("The workflow is up to date.")


def _read_record(folder: Path) -> dict[str, str]:
    if (folder / "dress" / "__init__.py").exists():
        raise UserError(f"{folder.absolute()} is a checkout of DRESS. Update it with git.")
    if not any((folder / name).exists() for name in (_RECORD, "Snakefile", "rules/common.smk")):
        raise UserError(f"{folder.absolute()} holds no workflow. Lay one out without --update.")
    path = folder / _RECORD if (folder / _RECORD).exists() else _FIRST_RECORD
    try:
        return TypeAdapter(dict[str, str]).validate_json(path.read_bytes())
    except ValidationError:
        raise UserError(f"{path} is damaged. Remove it, and update again.") from None


def _checksum(path: Path) -> str | None:
    """None if nothing is there. A link or a folder is the user's own, and matches no file."""
    if path.is_symlink() or path.is_dir():
        return "not a file"
    return hash_file(path) if path.exists() else None


def _advice(name: str, root: Path) -> str:
    is_rules = name == "Snakefile" or name.startswith("rules/")
    if not (root / name).exists():
        return "you edited it, and this version no longer has it." + is_rules * (
            "\n  The new Snakefile does not read it, so YOUR EDITS HAVE NO EFFECT. Make them again"
            "\n  in the file under rules/ that now holds those rules, then delete this one."
        )
    return f"you edited it, and this version changes it too: see {root / name}" + is_rules * (
        "\n  It is now among newer rule files, and THE WORKFLOW MAY NOT RUN. Move it aside:"
        f"\n    mv {name} {name}.mine && dress init --update"
        f"\n  Then make your edits again in the new {name}."
    )
