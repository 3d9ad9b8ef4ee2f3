"""The flags that `score`, `compare` and `edits` share, and the files that they name."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any

from dress.errors import UserError
from dress.text.reading import read_lines, read_parallel, require_equal_lengths

Lines = list[str]

# `extend`, so that a repeated flag adds files and does not silently replace them.
FILES: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "FILE"}


def add_flags(parser: argparse.ArgumentParser, *, references: bool) -> None:
    test_set = parser.add_mutually_exclusive_group(required=True)
    test_set.add_argument("--source", metavar="FILE", help="complex sentences, one a line")
    test_set.add_argument(
        "--test-set",
        metavar="NAME",
        help="a public test set, such as turkcorpus_test, asset_test, pwkp_test or hsplit_test",
    )
    if references:
        parser.add_argument("--refs", **FILES, help="reference files, with --source")
        parser.add_argument(
            "--variant",
            choices=["easse", "paper"],
            default="easse",
            help="easse, which most work reports (default), or the scorers of the paper's Table 1",
        )
        parser.add_argument(
            "--metric",
            nargs="+",
            action="extend",
            metavar="NAME",
            help="ours by name, or yours as file.py:name or module:name (default: sari bleu fkgl)",
        )
        parser.add_argument(
            "--device", choices=["cpu", "cuda"], default="cpu", help="for a metric's model"
        )
    else:
        parser.set_defaults(refs=None, variant="easse")
    parser.add_argument("--outputs", **FILES, required=True, help="one file per system")
    parser.add_argument("--json", action="store_true", help="print unrounded values as JSON")


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high:,}")
        return int(text)

    return parse


SEED = whole_number(0, 2**32 - 1)


def source_name(arguments: argparse.Namespace) -> str:
    return arguments.source or f"The source of {arguments.test_set}"


def read_files(
    arguments: argparse.Namespace, outputs: Sequence[str]
) -> tuple[Lines, list[Lines], list[Lines]]:
    """The sources, the reference files and the output files, all of one length."""
    systems = [read_lines(path) for path in outputs]  # first, so that a typo costs no download
    if arguments.test_set is None:
        sources, *references = read_parallel([arguments.source, *(arguments.refs or [])])
    elif arguments.refs:
        raise UserError("--test-set brings its own references. Give --refs only with --source.")
    else:
        from dress.data.test_sets import load_test_set

        sources, references = load_test_set(arguments.test_set, arguments.variant)
    if not sources:
        raise UserError(f"{source_name(arguments)} is empty. Give one source sentence a line.")
    names = [arguments.source or arguments.test_set, *outputs]
    require_equal_lengths(names, [len(sources), *map(len, systems)])
    return sources, references, systems
