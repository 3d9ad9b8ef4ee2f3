"""The flags that `score`, `compare` and `edits` share, and the files that they name."""

import argparse
import sys
from collections.abc import Callable, Sequence
from typing import Any

from dress.errors import UserError
from dress.text.reading import read_lines, require_equal_lengths, stream_lines

Lines = list[str]
_PIPE = "standard input"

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
            help="ours as name or name:option=value,...; yours as file.py:name or module:name "
            "(default: sari bleu fkgl)",
        )
        parser.add_argument(
            "--device", choices=["cpu", "cuda"], default="cpu", help="for a metric's model"
        )
    else:
        parser.set_defaults(refs=None, variant="easse")
    parser.add_argument("--outputs", **FILES, help="one file per system; - or none reads a pipe")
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


def output_names(arguments: argparse.Namespace) -> list[str]:
    if not arguments.outputs and sys.stdin.isatty():
        raise UserError("Give the files to score with --outputs, or pipe one in.")
    return arguments.outputs or ["-"]


def read_files(
    arguments: argparse.Namespace, outputs: Sequence[str]
) -> tuple[Lines, list[Lines], list[Lines]]:
    """The sources, the reference files and the output files, all of one length."""
    own = [arguments.source, *(arguments.refs or [])] if arguments.source is not None else []
    if arguments.refs and not own:
        raise UserError("--test-set brings its own references. Give --refs only with --source.")
    if [*own, *outputs].count("-") > 1:
        raise UserError("Only one file can be -, as a pipe is read once. Name the others.")
    systems = list(map(_read, outputs))  # first, so that a typo costs no download
    if own:
        sources, *references = map(_read, own)
    else:
        from dress.data.test_sets import load_test_set

        sources, references = load_test_set(arguments.test_set, arguments.variant)
    if not sources:
        raise UserError(f"{source_name(arguments)} is empty. Give one source sentence a line.")
    names = [*(own or [arguments.test_set]), *outputs]
    files = [sources, *(references if own else []), *systems]
    require_equal_lengths([_PIPE if x == "-" else x for x in names], list(map(len, files)))
    return sources, references, systems


def _read(path: str) -> Lines:
    if path != "-":
        return read_lines(path)
    with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        if lines := list(stream_lines(stream, _PIPE)):
            return lines
    raise UserError(f"Nothing came from {_PIPE}. Pipe a file in, or name it, as with --outputs.")
