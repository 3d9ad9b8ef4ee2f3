"""Ordinary text in, simpler text out."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import NamedTuple, get_args

from dress.config.controls import Strength, Values
from dress.config.locations import PACKAGED_MODEL
from dress.config.validation import validate
from dress.data.controls import at_strength
from dress.errors import UserError
from dress.extensions import Files, Judge, ours
from dress.inference.backends import Backend, choose_backend, open_fast, open_judge
from dress.inference.bundles import open_bundle
from dress.inference.checking import Check, Outcome
from dress.inference.description import Rewriter
from dress.inference.guard import protected_terms
from dress.inference.plain_words import PlainWords, plain_words_of
from dress.inference.prose import why_not_prose
from dress.metrics.judged import judge_called
from dress.text.sentences import sentence_spans
from dress.text.tokens import is_verbatim, tokenize

_SENTENCES_AT_ONCE = 512

log = logging.getLogger(__name__)


class Piece(NamedTuple):
    """A sentence, or the white space around one."""

    source: str
    output: str
    kept: str | None = None  # why the model's version was not taken


def load(
    path: str | PathLike[str] | None = None,
    device: str = "auto",
    *,
    trust_code: bool = False,
    judge: str | None = None,
    backend: Backend = "auto",
) -> "Simplifier":
    """Load a model's folder; by default the one that comes with the package.

    One that needs its maker's own Python code runs that only with `trust_code`.
    `judge` checks each rewrite, in place of the one that the model names, if any.
    `backend` is by default "ctranslate2" on a CPU, for a model that allows it, and else "torch".
    """
    folder = PACKAGED_MODEL if path is None else Path(path).expanduser()
    named = judge and judge_called(judge)
    backend, device = choose_backend(folder, backend, device)
    is_fast, words = backend == "ctranslate2", plain_words_of(folder)
    bundle = open_fast(folder) if is_fast else open_bundle(folder, device, trust_code=trust_code)
    checker = open_judge(named, {}, device, backend) if named else None
    return Simplifier(bundle, checker, device, backend=backend, plain_words=words)


class Simplifier:
    def __init__(
        self,
        bundle: Rewriter,
        judge: Judge | None = None,
        device: str = "cpu",
        files: Files | None = None,
        backend: Backend = "torch",
        plain_words: PlainWords | None = None,
    ) -> None:
        """`device`, `files` and `backend` are for the model's own judge, a part of its guard."""
        self._bundle, self._judge, self._device, self._files = bundle, judge, device, files or {}
        self.backend, self._plain_words = backend, plain_words

    @cached_property
    def _own_judge(self) -> Judge | None:
        if not (name := self._bundle.description.judge):
            return None
        return open_judge(ours("judge", name), self._files, self._device, self.backend)

    def simplify(
        self,
        texts: Iterable[str],
        *,
        guard: bool = True,
        keep: Sequence[str] = (),
        strength: Strength | None = None,
        **values: float | None,
    ) -> list[str]:
        """Each text may be a sentence, a paragraph or a document; its line breaks are kept.

        A term in `keep` stays in each sentence that has it.
        `values` are `length`, `similarity`, `word_rank` and `sentences`.
        """
        if isinstance(texts, str):
            raise UserError("simplify takes a list of texts. For one text, call simplify([text]).")
        documents = []
        for index, text in enumerate(texts):
            if not isinstance(text, str):
                raise UserError(f"Text {index} is {text!r}, not a string.")
            documents.append(text.split("\n"))
        lines = [line for document in documents for line in document]
        controls = self.controls(strength, **values)
        pieces = self.pieces(lines, controls=controls, guard=guard, keep=keep)
        outputs = ("".join(piece.output for piece in line) for line in pieces)
        return ["\n".join(next(outputs) for _ in document) for document in documents]

    def controls(self, strength: Strength | None = None, **values: float | None) -> Values | None:
        """The model's own values at that strength, with those that are given in their place."""
        given = validate(Values, values).model_dump(exclude_none=True)
        own = self._bundle.description.controls
        if strength not in (None, *get_args(Strength)):
            raise UserError(f"The strength '{strength}' is not light, medium or strong.")
        if own is None and (strength or given):
            raise UserError(
                f"This model ({self._bundle.description.system}) was trained without controls, "
                f"so it takes no '{'strength' if strength else next(iter(given))}'."
            )
        if strength and own == Values():
            raise UserError(
                f"This model ({self._bundle.description.system}) has no control values of its own "
                "for a strength to scale. Use one whose name has '+controls', or give the values."
            )
        return own and at_strength(own, strength or "medium").model_copy(update=given)

    def pieces(
        self,
        lines: Sequence[str],
        first_line: int = 1,
        *,
        controls: Values | None = None,
        guard: bool = True,
        keep: Sequence[str] = (),
    ) -> list[list[Piece]]:
        """Each line, cut up. `first_line` numbers them in warnings."""
        found = self.outcomes(lines, first_line, controls=controls, guard=guard, keep=keep)
        return [[Piece(each.source, each.output, each.kept) for each in line] for line in found]

    def outcomes(
        self,
        lines: Sequence[str],
        first_line: int = 1,
        *,
        controls: Values | None = None,
        guard: bool = True,
        keep: Sequence[str] = (),
    ) -> list[list[Outcome]]:
        """As `pieces`, with all that is known of each."""
        controls, terms = controls or self.controls(), protected_terms(keep)
        judge = self._judge or (self._own_judge if guard else None)
        check = Check(self._bundle, judge, guard, terms, self._plain_words)
        pieces = [[Outcome(part, part) for part in _cut(line)] for line in lines]
        places = []
        for row, cut in enumerate(pieces):
            for place in range(1, len(cut), 2):
                sentence, indentation = cut[place].source, cut[0].source if place == 1 else ""
                if reason := self._why_unread(sentence, indentation, first_line + row):
                    cut[place] = Outcome(sentence, sentence, reason)
                else:
                    places.append((row, place))
        for start in range(0, len(places), _SENTENCES_AT_ONCE):
            chosen = places[start : start + _SENTENCES_AT_ONCE]
            found = check.rewrite([pieces[row][place].source for row, place in chosen], controls)
            for (row, place), piece in zip(chosen, found, strict=True):
                pieces[row][place] = piece
        return pieces

    def _why_unread(self, sentence: str, indentation: str, line: int) -> str | None:
        tokens, limit = tokenize(sentence), self._bundle.description.max_tokens
        if len(tokens) > limit:
            message = "Line %d: a sentence has %d tokens, past the limit of %d; left unchanged."
            log.warning(message, line, len(tokens), limit)
            return "it is too long for the model"
        if not any(any(map(str.isalpha, token)) and not is_verbatim(token) for token in tokens):
            return "it has no English word"
        return why_not_prose(sentence, indentation)


def _cut(line: str) -> Iterator[str]:
    """White space and sentences in turn, starting and ending with white space, maybe empty."""
    position = 0
    for start, end in sentence_spans(line):
        yield from (line[position:start], line[start:end])
        position = end
    yield line[position:]
