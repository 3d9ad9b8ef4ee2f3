import json
import logging
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import get_args

from dress.cli.destinations import Task, tasks
from dress.config.controls import SCALES, Strength
from dress.errors import UserError
from dress.inference.backends import Backend
from dress.inference.formats import plain_text
from dress.inference.formats.document import Document
from dress.inference.formats.opening import FORMATS, open_document, read_document
from dress.inference.formats.revising import Ask, Revision, Stretch, finished, revise
from dress.inference.formats.spans import raw_of
from dress.inference.guard import protected_terms
from dress.inference.simplifier import load
from dress.inference.summary import Summary
from dress.progress import progress
from dress.text.differences import word_differences
from dress.text.reading import iter_lines, stream_lines
from dress.text.streaming import ready_batches
from dress.text.writing import replacing, write_text

# The marks are git's, so that the changes can be read without colour too.
_MARKS = "[-{}-]", "{{+{}+}}"
_COLOURED = f"\033[31m{_MARKS[0]}\033[0m", f"\033[32m{_MARKS[1]}\033[0m"
_STANDARD_INPUT = "standard input"
_CONTROLS = {
    "length": "characters per character of the source",
    "similarity": "how much of the spelling stays; 1 is a copy",
    "word_rank": "how rare the words are, against the source's",
    "sentences": "how many each sentence becomes",
}

log = logging.getLogger(__name__)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="*", default=["-"], help="files or folders; default: standard input"
    )
    parser.add_argument("--format", choices=FORMATS, help="default: by suffix, else text")
    parser.add_argument("--output", metavar="PATH", help="a file, or a folder for several")
    parser.add_argument(
        "--review", type=Path, metavar="PAGE", help="write a page for checking each change"
    )
    parser.add_argument(
        "--model", type=Path, metavar="DIR", help="default: the one that comes with DRESS"
    )
    parser.add_argument(
        "--trust-code", action="store_true", help="run the Python code that the model brings along"
    )
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--changes", action="store_true", help="print the text with its changes")
    shown.add_argument("--json", action="store_true", help="print one object for each sentence")
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    parser.add_argument("--backend", choices=get_args(Backend), default="auto")
    parser.add_argument(
        "--keep", action="append", default=[], metavar="TERM", help="protect it; may be repeated"
    )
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
    protected_terms(arguments.keep)  # a blank one is refused before a model is loaded
    found = tasks(arguments.file, arguments.format, arguments.output, arguments.review)
    has_outlet = found[0].target or arguments.review or arguments.json or arguments.changes
    if found[0].format == "docx" and not has_outlet:
        source = found[0].source or _STANDARD_INPUT
        raise UserError(f"{source} is a Word document. Give --output FILE.docx or --review PAGE.")
    is_streamed = len(found) == 1 and found[0].format == "text" and not arguments.review
    inputs = [_streamed(task) if is_streamed else [_whole(task)] for task in found]
    simplifier = load(
        arguments.model,
        arguments.device,
        trust_code=arguments.trust_code,
        judge=arguments.judge,
        backend=arguments.backend,
    )
    controls = simplifier.controls(arguments.strength, **values)
    ask = partial(
        simplifier.outcomes, controls=controls, guard=not arguments.no_guard, keep=arguments.keep
    )
    summary, reviewed = Summary(), []
    for document, revisions in _work(found, inputs, ask, arguments):
        for outcome in (outcome for each in revisions for outcome in each.outcomes):
            summary.add(outcome)
        if arguments.explain:
            _explain(document, revisions, is_named=len(found) > 1)
        if arguments.review:
            reviewed.append((document, revisions))
    if arguments.review:
        from dress.inference.review.page import review_page

        write_text(arguments.review.resolve(), review_page(reviewed))
    log.info("%s", summary)


def _work(
    found: Sequence[Task], inputs: Sequence[Iterable[Document]], ask: Ask, arguments: Namespace
) -> Iterator[tuple[Document, list[Revision]]]:
    """Simplifies, writes and prints. A stream comes as many short documents."""
    total = sum(len(each[0].passages) for each in inputs if isinstance(each, list)) or None
    # A bar would garble lines that are printed as they come.
    is_printing = not total and (not found[0].target or arguments.json or arguments.changes)
    with ExitStack() as shown:
        bar = None
        if sys.stderr.isatty() and not (is_printing and sys.stdout.isatty()):
            options = {"total": total, "unit": " paragraphs", "delay": 1}
            bar = shown.enter_context(progress(None, "Simplifying", **options))
        for task, documents in zip(found, inputs, strict=True):
            with ExitStack() as writing:
                if task.target:
                    temporary = writing.enter_context(replacing(task.target.resolve()))
                    file = writing.enter_context(open(temporary, "wb"))
                for document in documents:
                    revisions = []
                    for revision in revise(document, ask):
                        revisions.append(revision)
                        if bar is not None:
                            bar.update()
                    if bar is not None and not is_printing:
                        bar.clear()
                    if task.target:
                        file.write(finished(document, revisions))
                    _print(document, revisions, arguments, is_written=bool(task.target))
                    yield document, revisions


def _print(
    document: Document, revisions: Sequence[Revision], arguments: Namespace, is_written: bool
) -> None:
    if arguments.json:
        for each in revisions:
            place = {"file": document.name, document.unit: each.passage.line}
            for outcome in each.outcomes:
                fields = asdict(outcome)
                if outcome.output == outcome.source:
                    fields["kept"] = outcome.kept or "the model changed nothing"
                print(json.dumps(fields | place, ensure_ascii=False))
    elif arguments.changes and document.archive:
        for each in revisions:
            print("".join(map(_marked_text, each.stretches)))
    elif arguments.changes:
        marked = (
            "".join(_marked(raw_of(one.spans), one.source(document)) for one in each.stretches)
            for each in revisions
        )
        sys.stdout.writelines(document.sources(marked).values())
    elif not (is_written or document.archive):
        (text,) = document.sources(each.source(document) for each in revisions).values()
        sys.stdout.buffer.write(text.encode(document.encoding, "xmlcharrefreplace"))
    sys.stdout.flush()


def _explain(document: Document, revisions: Sequence[Revision], is_named: bool) -> None:
    unit = f"{document.name}, {document.unit}" if is_named else document.unit.title()
    for each in revisions:
        for one in each.outcomes:
            if reason := one.kept or one.retried:
                done = "kept" if one.kept else "took a lighter rewrite"
                log.info("%s %d: %s, as %s: %s", unit, each.passage.line, done, reason, one.source)


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _whole(task: Task) -> Document:
    if task.source:
        return open_document(task.source, task.format)
    return read_document(sys.stdin.buffer, _STANDARD_INPUT, task.format)


def _streamed(task: Task) -> Iterator[Document]:
    """Reads a file's first line now, so that a wrong one is refused before a model is loaded."""
    if task.source is None:
        return _in_batches(_STANDARD_INPUT, _standard_input(), is_file=False)
    lines = iter_lines(task.source)
    lines = chain(list(islice(lines, 1)), lines)
    return _in_batches(str(task.source), lines, task.source.is_file())


def _in_batches(name: str, lines: Iterator[str], is_file: bool) -> Iterator[Document]:
    number = 1
    for batch in ready_batches(lines, wait=is_file):
        yield plain_text.read(name, "\n".join([*batch, ""]), number)
        number += len(batch)


def _standard_input() -> Iterator[str]:
    # A reader of its own: Python cannot shut down while a thread is waiting on sys.stdin.
    with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        yield from stream_lines(stream, _STANDARD_INPUT)


def _marked_text(stretch: Stretch) -> str:
    if stretch.outcome:
        return _marked(stretch.outcome.source, stretch.outcome.output)
    return "".join(span.text for span in stretch.spans)


def _marked(source: str, output: str) -> str:
    if source == output:
        return source
    forms = _COLOURED if sys.stdout.isatty() and not os.environ.get("NO_COLOR") else _MARKS
    parts = []
    for kind, before, after in word_differences(source.split(), output.split()):
        if kind == "same":
            parts.append(" ".join(before))
        else:
            marks = zip(forms, (before, after), strict=True)
            parts.append("".join(mark.format(" ".join(words)) for mark, words in marks if words))
    return " ".join(parts)
