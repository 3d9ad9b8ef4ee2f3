import logging
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import get_args

from dress.config.controls import SCALES, Strength
from dress.errors import UserError
from dress.inference.simplifier import load
from dress.text.differences import word_differences
from dress.text.reading import iter_lines, stream_lines
from dress.text.streaming import ready_batches

# The marks are git's, so that the changes can be read without colour too.
_DELETED, _INSERTED = "\033[31m[-{}-]\033[0m", "\033[32m{{+{}+}}\033[0m"
_CONTROLS = {
    "length": "characters per character of the source",
    "similarity": "how much of the spelling stays; 1 is a copy",
    "word_rank": "how rare the words are, against the source's",
    "sentences": "how many each sentence becomes",
}

log = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", help="default: standard input")
    parser.add_argument(
        "--model", type=Path, metavar="DIR", help="default: the one that comes with DRESS"
    )
    parser.add_argument(
        "--trust-code", action="store_true", help="run the Python code that the model brings along"
    )
    parser.add_argument("--changes", action="store_true", help="show the changes in colour")
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    parser.add_argument(
        "--explain", action="store_true", help="say which sentences were kept as typed, and why"
    )
    parser.add_argument(
        "--no-guard", action="store_true", help="take the model's version even if it seems wrong"
    )
    parser.add_argument(
        "--judge",
        metavar="NAME",
        help="to check each rewrite; default: the model's own, if any",
    )
    controls = parser.add_argument_group("controls, for a model that was trained with them")
    controls.add_argument("--strength", choices=get_args(Strength), help="default: medium")
    for name, (low, high, step) in SCALES.items():
        meaning = f"{_CONTROLS[name]} ({low:g} to {high:g})"
        controls.add_argument(_flag(name), type=type(step), metavar="N", help=meaning)


def run(arguments: Namespace) -> None:
    values = {name: getattr(arguments, name) for name in SCALES}
    for name, (low, high, _) in SCALES.items():
        if values[name] is not None and not low <= values[name] <= high:
            raise UserError(
                f"{_flag(name)} should be from {low:g} to {high:g}, not {values[name]}."
            )
    lines = _standard_input() if arguments.file == "-" else _file_lines(arguments.file)
    simplifier = load(
        arguments.model, arguments.device, trust_code=arguments.trust_code, judge=arguments.judge
    )
    controls = simplifier.controls(arguments.strength, **values)
    number = 1
    for batch in ready_batches(lines):
        answers = simplifier.outcomes(
            batch, number, controls=controls, guard=not arguments.no_guard
        )
        for line, pieces in enumerate(answers, number):
            marked = (_marked(one.source, one.output) for one in pieces)
            print("".join(marked if arguments.changes else (one.output for one in pieces)))
            for piece in pieces if arguments.explain else ():
                if reason := piece.kept or piece.retried:
                    done = "kept" if piece.kept else "took a lighter rewrite"
                    log.info("Line %d: %s, as %s: %s", line, done, reason, piece.source)
        sys.stdout.flush()
        number += len(batch)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _file_lines(path: str) -> Iterator[str]:
    """Reads the first now, so that a wrong file is refused before a model is downloaded."""
    lines = iter_lines(path)
    return chain(list(islice(lines, 1)), lines)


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
