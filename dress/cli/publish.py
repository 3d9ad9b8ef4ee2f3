"""`dress publish`: the workflow's step from the store to the readable paths."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.provenance.publishing import publish


def configure(parser: ArgumentParser) -> None:
    kinds = parser.add_subparsers(dest="kind", required=True)
    copy = kinds.add_parser("copy", help="copy a file or folder of an artifact")
    copy.add_argument("artifact", type=Path, help="its folder in the store")
    copy.add_argument("source", type=Path, help="the file or folder in it to copy")
    copy.add_argument("path", type=Path, help="the readable path, under results/")
    kinds.add_parser("restore", help="put back what `dvc exp run` took out of the store")
    dvc = kinds.add_parser("dvc", help="write the scores and curves that dvc.yaml names")
    dvc.add_argument("plan", type=Path, help="a plan under results/runs/")


def run(arguments: Namespace) -> None:
    # The others import late: a run makes dozens of copies, and those need no settings.
    if arguments.kind == "copy":
        publish(arguments.artifact, arguments.source, arguments.path)
    elif arguments.kind == "restore":
        from dress.provenance.unversioned import restore

        restore()
    else:
        from dress.pipeline.frozen import read_plan
        from dress.pipeline.summaries import write_summaries

        write_summaries(read_plan(arguments.plan))
