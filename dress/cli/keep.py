"""`dress keep`: go on using trained artifacts after a code change that alters no result."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.cli.workflow_flags import add_directory, count, inside
from dress.errors import UserError
from dress.pipeline.keeping import find_keepable
from dress.pipeline.parameters import plan_scenario
from dress.provenance.kept import write_kept


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--reason", help="why no result changes, for the audit trail; without it, only list"
    )
    parser.add_argument("--configfile", type=Path, nargs="+", default=[], help="as for snakemake")
    add_directory(parser)


def run(arguments: Namespace) -> None:
    reason = " ".join((arguments.reason or "").split())
    if arguments.reason is not None and not reason:
        raise UserError("--reason is empty. Say why the change alters no result.")
    configfiles = [file.absolute() for file in arguments.configfile]
    with inside(arguments.directory):
        records = find_keepable(plan_scenario(configfiles), reason)
        for record in records:
            files = ", ".join(f"dress/{name}" for name in record.changed_code)
            print(f"{record.folder.name}: changed {files}")
            if reason:
                write_kept(record)
    if not records:
        print("Nothing to keep: no training of this config is outdated by code alone.")
    elif reason:
        print(f"Kept {count(len(records), 'artifact')}.")
    else:
        print(f"To keep {count(len(records), 'artifact')}, say why with --reason.")
