"""A document's passages go to the model, and its answers are fitted back among the markup."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from dress.inference.checking import Outcome
from dress.inference.formats.carrying import CannotCarry, Markup, markup_of
from dress.inference.formats.document import BREAKABLE, Document, fill
from dress.inference.formats.spans import Passage, Role, Span, Wrap, is_soft_break, raw_of

Ask = Callable[[list[str]], list[list[Outcome]]]  # `Simplifier.outcomes`, with its options

_CHARACTERS_AT_ONCE = 20_000  # enough to fill the model's batches, and few enough to show progress


@dataclass(frozen=True)
class Stretch:
    """A sentence, or what lies between two."""

    spans: Sequence[Span]
    outcome: Outcome | None = None
    markup: Markup | None = None
    texts: list[str] | None = None  # the rewrite, to go between the marks

    @property
    def flowing(self) -> str:
        """The source, ready to be wrapped anew."""
        return "".join(map(_flowing, self.spans))

    def source(self, document: Document, is_flowing: bool = False) -> str:
        if not (self.markup and self.texts):
            return self.flowing if is_flowing else raw_of(self.spans)
        space = BREAKABLE if is_flowing else " "
        texts = [document.escape(text).replace(" ", space) for text in self.texts]
        marks = [*(mark.raw for mark in self.markup.marks), self.markup.tail]
        return "".join(text + mark for text, mark in zip(texts, marks, strict=True))


@dataclass(frozen=True)
class Revision:
    passage: Passage
    stretches: Sequence[Stretch]

    @property
    def outcomes(self) -> list[Outcome]:
        return [each.outcome for each in self.stretches if each.outcome]

    @property
    def is_changed(self) -> bool:
        return any(each.texts for each in self.stretches)

    @property
    def wrap(self) -> Wrap | None:
        """Someone who starts a line only with a sentence does not want them filled."""
        inside = (span for each in self.stretches if each.outcome for span in each.spans)
        is_wrapped = self.passage.is_wrapped or any(map(is_soft_break, inside))
        return self.passage.wrap if is_wrapped else None

    def source(self, document: Document) -> str:
        wrap = self.wrap if self.is_changed else None
        source = "".join(each.source(document, is_flowing=bool(wrap)) for each in self.stretches)
        return fill(source, wrap) if wrap else source


def revise(document: Document, ask: Ask) -> Iterator[Revision]:
    """One for each passage, in order."""
    for batch in _batches(document.passages):
        prose = [each for each in batch if not each.is_heading]
        with _numbered([each.line for each in prose], document.unit):
            answers = iter(ask([each.text for each in prose]) if prose else [])
        for each in batch:
            cut = [Stretch(each.spans)] if each.is_heading else _stretches(each, next(answers))
            yield Revision(each, list(cut))


def finished(document: Document, revisions: Sequence[Revision]) -> bytes:
    if document.original is not None and not any(each.is_changed for each in revisions):
        return document.original
    return document.encode(document.sources(each.source(document) for each in revisions))


def _batches(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        if (size := size + len(passage.text)) >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, size = [], 0
    yield batch


@contextmanager
def _numbered(numbers: Sequence[int], unit: str) -> Iterator[None]:
    """The model's warnings count the lines that it was given, and the user's count differently."""

    def renumber(record: logging.LogRecord) -> bool:
        if record.msg.startswith("Line %d") and isinstance(record.args, tuple):
            row, *others = record.args
            record.msg = unit.title() + record.msg.removeprefix("Line")
            record.args = (numbers[int(str(row)) - 1], *others)
        return True

    log = logging.getLogger("dress.inference.simplifier")
    log.addFilter(renumber)
    try:
        yield
    finally:
        log.removeFilter(renumber)


def _stretches(passage: Passage, outcomes: Sequence[Outcome]) -> Iterator[Stretch]:
    left, style = deque(passage.spans), passage.style
    for index, outcome in enumerate(outcomes):
        is_sentence = index % 2 == 1
        spans, is_whole = _take(left, len(outcome.source), with_marks=is_sentence)
        if not is_sentence:
            yield Stretch(spans)
        elif not is_whole:
            yield Stretch(spans, _kept(outcome, "it starts or ends inside code or a field"))
        else:
            first, last, markup = markup_of(spans, style)
            yield Stretch(spans[:first])
            yield _fitted(spans[first:last], outcome, markup)
            yield Stretch(spans[last:])
        style = spans[-1].style if spans else style
    yield Stretch(list(left))


def _take(left: deque[Span], size: int, with_marks: bool) -> tuple[list[Span], bool]:
    """Spans with so many characters, and whether that was possible without cutting a fixed one."""
    taken = []
    while left and (size or (with_marks and not left[0].text)):
        span = left.popleft()
        if len(span.text) > size:
            # The halves of one that cannot be cut are both written as they were.
            can_cut = span.role is Role.TEXT and span.raw == span.text
            cut, role = (size, Role.TEXT) if can_cut else (len(span.raw), Role.LOOSE)
            left.appendleft(Span(role, span.raw[cut:], span.text[size:], span.style))
            span = Span(role, span.raw[:cut], span.text[:size], span.style)
        taken.append(span)
        size -= len(span.text)
    return taken, not any(span.role is Role.LOOSE and span.text for span in taken)


def _fitted(spans: Sequence[Span], outcome: Outcome, markup: Markup) -> Stretch:
    if outcome.output == outcome.source:
        return Stretch(spans, outcome, markup)
    try:
        return Stretch(spans, outcome, markup, markup.carry(outcome.output))
    except CannotCarry as reason:
        return Stretch(spans, _kept(outcome, str(reason)), markup)


def _kept(outcome: Outcome, reason: str) -> Outcome:
    if outcome.output == outcome.source:
        return outcome
    return replace(outcome, output=outcome.source, kept=reason, retried=None, meaning=None)


def _flowing(span: Span) -> str:
    if span.role is not Role.TEXT:
        return span.raw
    return BREAKABLE if span.text == " " else span.raw.replace(" ", BREAKABLE)
