"""`dress clean`: list what the current config no longer needs, and remove it on request."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.cli.columns import print_columns
from dress.cli.workflow_flags import add_directory, count, inside
from dress.errors import UserError
from dress.pipeline.cleaning import find_unneeded, last_used, size_of
from dress.pipeline.parameters import plan_scenario
from dress.provenance.recipe import MANIFEST
from dress.provenance.trail import try_manifest
from dress.text.writing import remove


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--configfile",
        type=Path,
        nargs="+",
        action="append",
        help="as for snakemake; give the flag once for each scenario whose results must stay "
        "(default: the last run, and config/config.yaml)",
    )
    parser.add_argument("--remove", action="store_true", help="remove what is listed")
    add_directory(parser)


def run(arguments: Namespace) -> None:
    scenarios = [[file.absolute() for file in files] for files in arguments.configfile or [[]]]
    with inside(arguments.directory):
        plans = [plan_scenario(files) for files in scenarios]
        spared = set() if arguments.configfile else last_used()
        groups = list(find_unneeded(plans, spared))
        names = ", ".join(str(plan.settings.scenario) for plan in plans)
        if spared:
            names += ", with the last run,"
        elif groups and arguments.remove and not arguments.configfile:
            raise UserError(
                "There is no record of the last run here, so its results would go too. "
                "Name each scenario whose results must stay with --configfile."
            )
        if not groups:
            print(f"Nothing to remove for scenario {names.rstrip(',')}.")
            return
        sizes = [sum(map(size_of, group)) for group in groups]
        pairs = zip(groups, sizes, strict=True)
        print_columns([[str(g[0]), _label(g[0]), _megabytes(size)] for g, size in pairs], labels=2)
        total = f"{count(len(groups), 'item')} ({_megabytes(sum(sizes))})"
        if not arguments.remove:
            print(f"Scenario {names} does not need {total}. To remove them, add --remove.")
            return
        for path in (path for group in groups for path in group):
            if path.is_dir():
                remove(path / MANIFEST)  # first, so that half an artifact never passes for whole
            remove(path)
        print(f"Removed {total}.")


def _label(path: Path) -> str:
    manifest = try_manifest(path)
    return manifest.label if manifest else ""


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
