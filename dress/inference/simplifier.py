"""Ordinary text in, simpler text out."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from dress.data.entities import anonymize_sentences
from dress.data.taggers.loading import load_tagger
from dress.errors import UserError
from dress.inference.bundle import DESCRIPTION, Bundle
from dress.models.device import choose_device
from dress.provenance.recipe import RESULTS
from dress.text.sentences import sentence_spans
from dress.text.tokens import detokenize, is_verbatim, tokenize

_SENTENCES_AT_ONCE = 512
_BEST_FIRST = ("DRESS-LS", "DRESS", "EncDecA")

log = logging.getLogger(__name__)


class Piece(NamedTuple):
    """A sentence, or the white space around one."""

    source: str
    output: str


def load(path: str | PathLike[str] | None = None, device: str = "auto") -> "Simplifier":
    """Load a model's folder; by default the one that was trained under results/models/."""
    return Simplifier(_trained_here() if path is None else Path(path).expanduser(), device)


class Simplifier:
    def __init__(self, folder: Path, device: str = "auto") -> None:
        chosen = choose_device(device)
        self._bundle = Bundle(folder, chosen)
        self._tagger = load_tagger(self._bundle.description.tagger, folder / "tagger", chosen.type)

    def simplify(self, texts: Iterable[str]) -> list[str]:
        """Each text may be a sentence, a paragraph or a document; its line breaks are kept."""
        if isinstance(texts, str):
            raise UserError("simplify takes a list of texts. For one text, call simplify([text]).")
        documents = []
        for index, text in enumerate(texts):
            if not isinstance(text, str):
                raise UserError(f"Text {index} is {text!r}, not a string.")
            documents.append(text.split("\n"))
        lines = [line for document in documents for line in document]
        outputs = ("".join(piece.output for piece in line) for line in self.pieces(lines))
        return ["\n".join(next(outputs) for _ in document) for document in documents]

    def pieces(self, lines: Sequence[str], first_line: int = 1) -> list[list[Piece]]:
        """Each line, cut up. `first_line` numbers them in warnings."""
        pieces = [[Piece(part, part) for part in _cut(line)] for line in lines]
        places = [(row, place) for row, cut in enumerate(pieces) for place in range(1, len(cut), 2)]
        for start in range(0, len(places), _SENTENCES_AT_ONCE):
            chosen = {}
            for row, place in places[start : start + _SENTENCES_AT_ONCE]:
                tokens = tokenize(pieces[row][place].source)
                if self._can_read(tokens, first_line + row):
                    chosen[row, place] = tokens
            outputs = self._rewrite(list(chosen.values())) if chosen else []
            for ((row, place), tokens), output in zip(chosen.items(), outputs, strict=True):
                if _is_usable(output, tokens):
                    pieces[row][place] = pieces[row][place]._replace(output=detokenize(output))
        return pieces

    def _can_read(self, tokens: list[str], line: int) -> bool:
        limit = self._bundle.description.max_tokens
        if len(tokens) > limit:
            message = "Line %d: a sentence has %d tokens, past the limit of %d; left unchanged."
            log.warning(message, line, len(tokens), limit)
            return False
        return any(any(map(str.isalpha, token)) and not is_verbatim(token) for token in tokens)

    def _rewrite(self, sentences: list[list[str]]) -> list[list[str]]:
        sources = anonymize_sentences(sentences, self._tagger)
        found = self._bundle.search([source.tokens for source in sources])
        return [self._bundle.finish(*pair) for pair in zip(found, sources, strict=True)]


def _cut(line: str) -> Iterator[str]:
    """White space and sentences in turn, starting and ending with white space, maybe empty."""
    position = 0
    for start, end in sentence_spans(line):
        yield from (line[position:start], line[start:end])
        position = end
    yield line[position:]


def _is_usable(output: list[str], source: list[str]) -> bool:
    """If not, the sentence stays as it was typed. URLs, emoji and other scripts must survive."""
    lost = Counter(filter(is_verbatim, source)) - Counter(output)
    return bool(output) and output != source and not lost


def _trained_here() -> Path:
    for system in _BEST_FIRST:
        found = sorted(path.parent for path in RESULTS.glob(f"models/*/{system}/{DESCRIPTION}"))
        if len(found) > 1:
            raise UserError(f"Say which model to use: {', '.join(map(str, found))}.")
        if found:
            log.info("Using the model in %s.", found[0])
            return found[0]
    raise UserError(
        "No model was given, and results/models/ holds none. Name a model's folder, "
        "or train one: snakemake --configfile config/demo.yaml"
    )
