"""`dress relocate`: take a corpus that is now licensed out of the store that is shared."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.cli.workflow_flags import add_directory, count, inside
from dress.errors import UserError
from dress.pipeline.parameters import plan_scenario
from dress.pipeline.relocating import exposed, relocate
from dress.provenance.locks import running_jobs
from dress.provenance.recipe import STORES


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--configfile", type=Path, nargs="+", default=[], help="as for snakemake")
    add_directory(parser)


def run(arguments: Namespace) -> None:
    configfiles = [file.absolute() for file in arguments.configfile]
    with inside(arguments.directory):
        if running_jobs():
            raise UserError(f"A run is going in {arguments.directory}. Let it end first.")
        folders = exposed(plan_scenario(configfiles).recipes)
        relocate(folders)
    print(f"Moved {count(len(folders), 'artifact')} to {STORES[True]}/.")
    if folders:
        print(
            "What DVC has cached or pushed is still there: `dvc repro`, then see `dvc gc --cloud`."
        )
