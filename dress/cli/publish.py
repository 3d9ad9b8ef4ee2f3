from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.provenance.publishing import publish


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("artifact", type=Path, help="its folder in the store")
    parser.add_argument("source", type=Path, help="the file or folder in it to copy")
    parser.add_argument("path", type=Path, help="the readable path, under results/")


def run(arguments: Namespace) -> None:
    publish(arguments.artifact, arguments.source, arguments.path)
