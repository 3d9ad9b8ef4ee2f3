"""`dress publish`: the workflow's step from the store to the readable paths."""

import logging
from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.provenance.publishing import publish

_OF_A_PLAN = {
    "dvc": "write the scores and curves that dvc.yaml names",
    "turn": "wait until no run with other settings publishes here",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--log", type=Path, help="write messages to this file too")
    kinds = parser.add_subparsers(dest="kind", required=True)
    copy = kinds.add_parser("copy", help="copy a file or folder of an artifact")
    copy.add_argument("artifact", type=Path, help="its folder in the store")
    copy.add_argument("source", type=Path, help="the file or folder in it to copy")
    copy.add_argument("path", type=Path, help="the readable path, under results/")
    kinds.add_parser("restore", help="put back what `dvc exp run` took out of the store")
    for kind, summary in _OF_A_PLAN.items():
        of_plan = kinds.add_parser(kind, help=summary)
        of_plan.add_argument("plan", type=Path, help="a plan under results/runs/")


def run(arguments: Namespace) -> None:
    if arguments.log:
        logging.getLogger("dress").addHandler(logging.FileHandler(arguments.log, encoding="utf-8"))
    # The others import late: a run makes dozens of copies, and those need no settings.
    if arguments.kind == "copy":
        publish(arguments.artifact, arguments.source, arguments.path)
    elif arguments.kind == "restore":
        from dress.provenance.unversioned import restore

        restore()
    else:
        from dress.pipeline.copies import wait_for_turn
        from dress.pipeline.frozen import read_plan
        from dress.pipeline.summaries import write_summaries

        (write_summaries if arguments.kind == "dvc" else wait_for_turn)(read_plan(arguments.plan))
