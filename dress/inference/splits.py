"""A system's outputs for a held-out split, spelled as each variant scores them."""

from collections.abc import Sequence
from typing import Any

from dress.config.controls import Values
from dress.data.entities import Anonymized
from dress.data.forms import read_scoring, spell
from dress.data.sentences import iter_sentences, read_entities
from dress.inference.bundles import open_bundle
from dress.inference.plain_words import plain_words_of
from dress.inference.simplifier import Simplifier
from dress.provenance.job import Job
from dress.text.tokens import detokenize, tokenize


class SplitDecoder:
    """With the guard, outputs are what `dress simplify` prints. Without, they are the model's."""

    def __init__(self, job: Job, device: str) -> None:
        self.bundle: Any = open_bundle(job.inputs["model"], device, job.inputs, trust_code=True)
        self.guard = job.settings.get("guard", False)
        words = plain_words_of(job.inputs["model"])
        self.simplifier = Simplifier(self.bundle, None, device, job.inputs, plain_words=words)
        self.sets = read_scoring(job.inputs["split"])
        plain = [scoring.source for scoring in self.sets.values() if scoring.form == "plain"]
        tokenized = iter_sentences(job.inputs["split"] / "source.txt")
        self.texts = plain[0] if plain else [detokenize(tokens) for tokens in tokenized]

        self.sources: list[Anonymized] = []
        if folder := job.inputs.get("anonymized"):
            sentences = iter_sentences(folder / "source.txt")
            self.sources = list(map(Anonymized, sentences, read_entities(folder)))
        self.details: dict[str, Any] = {}  # what the model tells of its last outputs, by name

    def outputs(self, lines: Sequence[int], controls: Values | None) -> dict[str, list[str]]:
        """By variant."""
        if self.sources:
            sources = [self.sources[line] for line in lines]
            tokens, self.details = self.bundle.rewrite_anonymized(sources, controls)
            texts = [detokenize(words) for words in tokens]
        else:
            texts = self._from_text([self.texts[line] for line in lines], controls)
            tokens = [tokenize(text) for text in texts]
        return {
            variant: texts if form == "plain" else [spell(words, form) for words in tokens]
            for variant, (form, _, _) in self.sets.items()
        }

    def _from_text(self, texts: list[str], controls: Values | None) -> list[str]:
        if not self.guard:
            return self.bundle.rewrite(texts, controls)
        lines = self.simplifier.pieces(texts, controls=controls)
        return ["".join(piece.output for piece in line) for line in lines]
