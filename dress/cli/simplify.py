import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from dress.text.differences import word_differences
from dress.text.reading import iter_lines, stream_lines
from dress.text.streaming import ready_batches

# The marks are git's, so that the changes can be read without colour too.
_DELETED, _INSERTED = "\033[31m[-{}-]\033[0m", "\033[32m{{+{}+}}\033[0m"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")
    parser.add_argument(
        "--model", type=Path, metavar="DIR", help="default: the one under results/models/"
    )
    parser.add_argument("--changes", action="store_true", help="show the changes in colour")
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")


def run(arguments: Namespace) -> None:
    from dress.inference.simplifier import load  # torch takes seconds, which --help need not wait

    simplifier = load(arguments.model, arguments.device)
    lines = _standard_input() if arguments.file == "-" else iter_lines(arguments.file)
    number = 1
    for batch in ready_batches(lines):
        for pieces in simplifier.pieces(batch, number):
            parts = (_marked(*piece) if arguments.changes else piece.output for piece in pieces)
            print("".join(parts))
        sys.stdout.flush()
        number += len(batch)


def _standard_input() -> Iterator[str]:
    # A reader of its own: Python cannot shut down while a thread is waiting on sys.stdin.
    with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        yield from stream_lines(stream, "standard input")


def _marked(source: str, output: str) -> str:
    if source == output:
        return source
    parts = []
    for kind, before, after in word_differences(source.split(), output.split()):
        if kind == "same":
            parts.append(" ".join(before))
        else:
            marks = (_DELETED, before), (_INSERTED, after)
            parts.append("".join(mark.format(" ".join(words)) for mark, words in marks if words))
    return " ".join(parts)
