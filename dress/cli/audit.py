"""`dress audit`: the chain from a result back to the raw files."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from dress.cli.columns import print_json
from dress.provenance.audit import audit_lines, audit_tree


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("path", type=Path, help="a table, figure, output, model or artifact")
    parser.add_argument("--json", action="store_true", help="print every manifest in full")


def run(arguments: Namespace) -> None:
    tree = audit_tree(arguments.path)
    if arguments.json:
        print_json(tree)
    else:
        print(*audit_lines(tree), sep="\n")
