"""`dress keep`: go on using trained artifacts after a code change that alters no result."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.cli.workflow_flags import add_directory, count, inside
from dress.errors import UserError
from dress.pipeline.keeping import find_keepable, keep
from dress.pipeline.parameters import plan_scenario
from dress.provenance.code import shown

_FILES_SHOWN = 5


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
        for name, record in records.items():
            files = [shown(file) for file in record.changed_code]
            more = f" and {len(files) - _FILES_SHOWN} more" if files[_FILES_SHOWN:] else ""
            print(f"{name}: changed {', '.join(files[:_FILES_SHOWN])}{more}")
            if reason:
                keep(name, record)
    if not records:
        print("Nothing to keep: no training of this config is outdated by code alone.")
    elif reason:
        print(f"Kept {count(len(records), 'artifact')}.")
    else:
        print(f"To keep {count(len(records), 'artifact')}, say why with --reason.")
