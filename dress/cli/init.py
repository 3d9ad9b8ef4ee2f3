import logging
import shlex
import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.config.locations import WORKFLOW_FILES, workflow_root
from dress.errors import UserError

log = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="made if it does not exist")


def run(arguments: Namespace) -> None:
    folder, root = arguments.folder, workflow_root()
    origins = [path for name in WORKFLOW_FILES for path in [root / name, *(root / name).rglob("*")]]
    copies = {folder / path.relative_to(root): path for path in origins if path.is_file()}
    for copy, origin in copies.items():
        if copy.exists() and (copy.is_dir() or copy.read_bytes() != origin.read_bytes()):
            raise UserError(f"{copy} exists and would be overwritten. Choose another folder.")
    for copy, origin in copies.items():
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(origin, copy)
    # `--profile slurm` looks in the working directory, and a wheel cannot hold a link.
    if not (folder / "slurm").exists():
        (folder / "slurm").symlink_to("profiles/slurm", target_is_directory=True)
    log.info(
        "The workflow is laid out. To run the demo:\n"
        "  cd %s && snakemake --configfile config/demo.yaml",
        shlex.quote(str(folder)),
    )
